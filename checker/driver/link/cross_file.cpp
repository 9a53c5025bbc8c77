#include "checker/driver/link/cross_file.h"

#include "checker/driver/parse/linked.h"
#include "checker/driver/schedule/replies.h"
#include "checker/report/spelling.h"

namespace tensor_tidy::driver {
namespace {

/// A call that passes a dangling tensor is an error before its body is known, and the use in that body is the same one.
bool isRepeatOf(const report::Finding& linked, const report::Finding& own) {
  const auto isOrigin = [&](const report::Note& note) { return !own.notes.empty() && note == own.notes.front(); };
  return linked.check == own.check && linked.callers == own.callers &&
         (linked.place == own.place || llvm::any_of(linked.notes, isOrigin));
}

/// The unit's own errors stand, with their fixes, so the plugin reports none that the binary would not.
void update(UnitReport& report, UnitReport linked) {
  std::erase_if(report.findings, [](const report::Finding& finding) { return finding.level != report::Level::Error; });
  std::erase_if(linked.findings, [&](const report::Finding& finding) {
    return llvm::any_of(report.findings, [&](const report::Finding& own) { return isRepeatOf(finding, own); });
  });
  llvm::append_range(report.findings, linked.findings);
  // Of two verdicts on one site the worse counts, so only a fault may be left of the first.
  for (report::Site& site : report.sites) {
    for (Verdict& verdict : site.verdicts) {
      if (verdict.kind != Verdict::Kind::Faulty) verdict.kind = Verdict::Kind::Unreached;
    }
  }
  report.sites.insert(report.sites.begin(), linked.sites.begin(), linked.sites.end());
  report::mergeByPlace(report.sites);
  for (const report::Note& gap : linked.gaps) {
    if (!llvm::is_contained(report.gaps, gap)) report.gaps.push_back(gap);
  }
  llvm::append_range(report.models, linked.models);
}

}  // namespace

llvm::Expected<CrossFile::Files> CrossFile::check(const std::vector<Unit>& units, Reports& reports) {
  llvm::Expected<Resolver::Definers> definers = resolver_.resolve(units, reports);
  if (!definers) return definers.takeError();
  Files files;
  Workers workers(settings_.limits);
  InputChecker inputs;
  for (const auto& [index, linked] : *definers) {
    const Unit& unit = units[index];
    UnitReport& report = reports.at(index);
    std::vector blobs{report.program.blob};
    for (const UnitReport* definer : linked) {
      blobs.push_back(definer->program.blob);
      llvm::append_range(files[index], definer->files);
    }
    const std::string name = report::digest(encode(ownBuild(), unit, blobs));
    std::optional<Outcome> known = decode<Outcome>(cache_.results().get(name).value_or(""));
    if (known && inputs.unchanged(known->dependencies.inputs)) {
      update(report, std::move(known->report));
      continue;
    }
    cache_.pruneAtEnd();
    workers.add([this, &unit, blobs] { return encoded(analyseLinked(unit, blobs, cache_.preambles())); },
                [this, &unit, &report, name, count = linked.size()](llvm::Expected<std::string> reply) {
                  if (reply) cache_.results().put(name, *reply);
                  logStep(settings_, "linked " + unit.file + " with " + llvm::Twine(count) + " more");
                  llvm::Expected<Outcome> outcome = decoded<Outcome>(std::move(reply));
                  if (outcome) return update(report, std::move(outcome->report));
                  report.gaps.emplace_back().message =
                      "cannot follow its calls into other files: " + llvm::toString(outcome.takeError());
                });
  }
  workers.run();
  return files;
}

void CrossFile::addCallers(const std::vector<Unit>& units, Reports& reports) const {
  auto callees = llvm::to_vector_of<size_t>(llvm::make_first_range(reports));
  std::map<size_t, FunctionNames> names;
  const auto namesIn = [&](size_t unit) -> const FunctionNames& {
    if (!names.contains(unit)) names[unit] = functionNamesIn(units[unit].file);
    return names[unit];
  };
  for (int depth = 0; depth < kMostFilesDeep && !callees.empty(); ++depth) {
    // The parse of a source with no tensor library was skipped, so its text speaks for it.
    llvm::StringSet<> offered;
    for (const size_t callee : std::exchange(callees, {})) {
      for (const llvm::StringRef name : namesIn(callee).defined.keys()) offered.insert(name);
    }
    std::vector<size_t> indices;
    std::vector<Unit> suspects;
    for (const auto [index, unit] : llvm::enumerate(units)) {
      const auto isOffered = [&](llvm::StringRef name) { return offered.contains(name); };
      if (reports.contains(index) || llvm::none_of(namesIn(index).called.keys(), isOffered)) continue;
      indices.push_back(index);
      suspects.push_back(unit);
    }
    for (auto& [position, report] : Scheduler::check(suspects, cache_, settings_, Scheduler::everyUnit).reports) {
      const auto isOffered = [&](const Import& import) { return offered.contains(import.name); };
      if (llvm::none_of(report.program.linkage.imports, isOffered)) continue;
      callees.push_back(indices[position]);
      reports[indices[position]] = std::move(report);
    }
  }
}

}  // namespace tensor_tidy::driver
