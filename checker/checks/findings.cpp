#include "checker/checks/findings.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include <map>

#include "checker/checks/registry.h"

namespace tensor_tidy {
namespace {

/// These are wrong whatever the callers happen to pass.
bool faultsTheCodeItself(llvm::StringRef check) {
  return check == "tensor-discarded-result" || check == "tensor-readonly-write";
}

bool isError(const Finding& finding) { return findCheck(finding.check)->severity == Severity::Error; }

bool covers(const Fault& kept, const Fault& other) {
  const std::string &first = kept.finding.check, &second = other.finding.check;
  if (!isError(other.finding)) return first == second || isError(kept.finding);
  // It is the same fault when the function at the head of the shorter chain shows it with no help from its caller.
  const std::size_t shared = std::min(kept.callsToOrigin.size(), other.callsToOrigin.size());
  const bool isSameCaller =
      llvm::ArrayRef(kept.callsToOrigin).take_back(shared) == llvm::ArrayRef(other.callsToOrigin).take_back(shared);
  return isSameCaller && (first == second || (misreads(first) && misreads(second)));
}

/// None when the check has no warning.
std::optional<Fault> asWarning(const Program& program, Fault fault, const Feasibility& feasibility) {
  const std::string_view warning = findCheck(fault.finding.check)->warning;
  if (warning.empty()) return {};
  fault.finding.check = warning;
  fault.finding.message +=
      llvm::formatv(", if {0} at {1}", feasibility.condition, program.lineOf(feasibility.location));
  fault.finding.remedy = {};
  return fault;
}

std::vector<Location> placesOf(llvm::ArrayRef<Note> calls) {
  const auto places = llvm::map_range(calls, std::mem_fn(&Note::location));
  return {places.begin(), places.end()};
}

}  // namespace

bool misreads(llvm::StringRef check) {
  return check == "tensor-dtype-mismatch" || check == "tensor-buffer-overrun" || check == "tensor-layout-mismatch";
}

bool isReplacedByCallers(const Run& run, const Fault& fault, const Routes& followed) {
  const bool hasAllCallers = run.entry->hasOnlyLocalCallers || run.entry->isInstantiation;
  const bool yields = !isError(fault.finding) || fault.feasibility.kind != Feasibility::Kind::Manifest ||
                      (fault.needsSomeInputs && hasAllCallers && !faultsTheCodeItself(fault.finding.check));
  return yields && followed.contains({fault.statement, run.entry});
}

Feasibility feasibilityIn(const Run& run, const Fault& fault) {
  const Feasibility& own = fault.feasibility;
  // Callers choose the type to suit the other arguments, and the type decides how memory is read, not how long it
  // lives.
  const bool mayHangOnType = run.entry->isInstantiation && misreads(fault.finding.check);
  if (own.kind != Feasibility::Kind::Manifest || !own.needsSomeArguments || !mayHangOnType) return own;
  return {Feasibility::Kind::Latent, "a caller passes such arguments to the template", run.entry->location};
}

std::vector<Fault> chooseFaults(const Program& program, const UnitAnalysis& analysis) {
  std::vector<Fault> candidates;
  for (const Run& run : analysis.runs) {
    for (const Fault& fault : run.faults) {
      const Feasibility feasibility = feasibilityIn(run, fault);
      if (feasibility.kind == Feasibility::Kind::Doubtful || isReplacedByCallers(run, fault, analysis.followed))
        continue;
      if (feasibility.kind == Feasibility::Kind::Manifest) {
        candidates.push_back(fault);
      } else if (std::optional<Fault> warning = asWarning(program, fault, feasibility)) {
        candidates.push_back(std::move(*warning));
      }
    }
  }
  const auto rank = [&](const Fault* fault) {
    return std::tuple(findCheck(fault->finding.check), fault->callsToOrigin.size(), !program.isImported(*fault->entry),
                      fault);
  };
  auto inOrder = llvm::to_vector(llvm::make_pointer_range(candidates));
  std::ranges::sort(inOrder, {}, rank);
  std::vector<Fault> chosen;
  std::multimap<Location, std::size_t> byOrigin;
  for (Fault& fault : llvm::make_pointee_range(inOrder)) {
    const auto isCovered = [&](const auto& kept) { return covers(chosen[kept.second], fault); };
    if (llvm::any_of(llvm::make_range(byOrigin.equal_range(fault.finding.origin.location)), isCovered)) continue;
    byOrigin.emplace(fault.finding.origin.location, chosen.size());
    chosen.push_back(std::move(fault));
  }
  return chosen;
}

std::vector<Fault> joinByPlace(const Program& program, std::vector<Fault> faults) {
  std::vector<Fault> joined;
  std::map<std::pair<Location, std::string>, std::map<std::vector<Location>, std::size_t>> positions;
  for (Fault& fault : faults) {
    Finding& finding = fault.finding;
    if (finding.fix.empty()) finding.notes.push_back(finding.advice);
    // A missing guarantee is the same one for every caller.
    const auto [position, isFirst] = positions[{finding.location, finding.check}].try_emplace(
        isError(finding) ? placesOf(fault.calls) : std::vector<Location>(), joined.size());
    const std::vector<Note> notes = std::exchange(finding.notes, {});
    if (isFirst) joined.push_back(fault);
    Finding& first = joined[position->second].finding;
    llvm::copy_if(notes, std::back_inserter(first.notes),
                  [&](const Note& note) { return !note.message.empty() && !llvm::is_contained(first.notes, note); });
    llvm::copy_if(finding.fix, std::back_inserter(first.fix),
                  [&](const Edit& edit) { return !llvm::is_contained(first.fix, edit); });
  }
  // clang-tidy shows only one of the diagnostics that have the same place and text.
  for (const auto& callers : llvm::make_second_range(positions)) {
    for (const auto& [calls, index] : callers) {
      if (callers.size() < 2 || calls.empty()) continue;
      const auto lines = llvm::map_range(calls, [&](Location call) { return program.positions[call].line; });
      joined[index].finding.message +=
          llvm::formatv(", in the call at line {0:$[ and then ]}", llvm::make_range(lines.begin(), lines.end()));
    }
  }
  return joined;
}

}  // namespace tensor_tidy
