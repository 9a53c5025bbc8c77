#include "checker/analysis/journal.h"

#include <llvm/ADT/MapVector.h>

#include "checker/analysis/divisions.h"
#include "checker/analysis/machine.h"

namespace tensor_tidy {
namespace {

/// Judging compares each witness with each other one.
constexpr std::size_t kMaxWitnesses = 64;

/// `for (int i = 0; i < n; ++i) owner.reset(); if (n == 0) read(view);`
bool contradictsItself(const Symbols& symbols, const State& state) {
  Constraints constraints = state.constraints;
  const auto holds = [&](const Outcomes::Entry& entry) { return constraints.assume(symbols, entry->condition, true); };
  return !llvm::all_of(state.loopEntries.all(), holds) || contradictsDivisions(symbols, constraints);
}

void addCallNotes(const Machine& machine, Finding& finding) {
  const std::vector<Note> calls = machine.callsOf(machine.currentCalls);
  for (const Note& call : llvm::reverse(calls))
    finding.notes.push_back({call.location, "in the call to '" + call.message + "' here"});
  // The fault shows in a caller, of a view that was made in a call which has returned.
  const std::vector<Note> toOrigin = machine.callsOf(finding.origin.calls);
  if (!toOrigin.empty() && finding.origin.location != finding.location && machine.currentCalls == CallsId::None)
    finding.notes.push_back({toOrigin[0].location, "through the call to '" + toOrigin[0].message + "' here"});
}

}  // namespace

std::string Journal::explain(ReasonId reason) const { return machine_.explain(reason, "a path to it"); }

void Journal::report(Finding finding) {
  if (finding.location == 0) return;
  if (finding.origin.location == 0) finding.origin = {finding.location, machine_.currentCalls};
  if (finding.site == 0) finding.site = finding.origin.location;
  addCallNotes(machine_, finding);
  const State& state = machine_.state;
  Report& report = reports_.emplace_back();
  for (const Note& call : machine_.callsOf(finding.origin.calls)) report.fault.callsToOrigin.push_back(call.location);
  report.fault.callees = machine_.calleesOf(finding.origin.calls);
  llvm::append_range(report.fault.callees, machine_.calleesOf(machine_.currentCalls));
  report.fault.entry = machine_.entry;
  if (finding.throws && machine_.expectsThrow) {
    report.fault.feasibility = {Feasibility::Kind::Doubtful, "the exception is not what the 'try' is there for",
                                machine_.trying->range.begin};
    ++expectedThrows_;
  } else if (contradictsItself(machine_.symbols, state)) {
    report.fault.feasibility = {Feasibility::Kind::Doubtful, "the tests disagree that lead to the code",
                                finding.location};
  }
  report.fault.finding = std::move(finding);
  report.fault.calls = machine_.callsOf(machine_.currentCalls);
  report.fault.statement = machine_.statement;
  report.fault.function = machine_.function;
  report.fault.needsSomeInputs = state.presumesInputs || state.constraints.narrowsInputs(machine_.symbols);
  // A path that ends within the statement never arrives, so it is counted now.
  arrive();
  report.witness = {state.outcomes, state.residual, {}, &arrivals_.at(machine_.context), report.fault.finding.throws};
  for (const Outcomes::Entry& outcome : state.outcomes.all()) {
    if (outcome->kind == Outcome::Kind::Assertion && machine_.solver.truthOf(outcome->condition) == false)
      report.witness.failedAssertions.push_back(outcome->test);
  }
}

void Journal::prove(Location site, Property property) {
  if (const ReasonId reason = join(drop_, machine_.state.imprecision); reason != ReasonId::None)
    return doubt(site, property, [&] { return explain(reason); });
  if (visitsSinceMark_.insert(keyOf(site, property, true)).second) run_.visits.push_back({site, property});
}

void Journal::doubt(Location site, Property property, llvm::function_ref<std::string()> explain) {
  if (!visitsSinceMark_.insert(keyOf(site, property, false)).second) return;
  run_.visits.push_back({site, property, explain()});
  assert(!run_.visits.back().doubt.empty() && "an unknown needs a reason");
}

void Journal::arrive() {
  const State& state = machine_.state;
  const auto [entry, isFirst] = arrivals_.try_emplace(machine_.context, state.outcomes);
  Arrivals& arrivals = entry->second;
  // The residual path has lost its outcomes in merges, which says nothing of the branches that the others took.
  if (state.residual != ReasonId::None && arrivals.hasMainPath) return;
  if (state.residual == ReasonId::None && arrivals.mainPaths.size() <= kMaxWitnesses)
    arrivals.mainPaths.push_back(state.outcomes);
  const bool isFirstOfItsKind = state.residual == ReasonId::None && !std::exchange(arrivals.hasMainPath, true);
  arrivals.shared = isFirstOfItsKind ? state.outcomes : join(arrivals.shared, state.outcomes);
}

void Journal::doubtProofs(std::size_t first, ReasonId reason) {
  const std::string text = explain(reason);
  for (Visit& visit : llvm::drop_begin(run_.visits, first)) {
    if (visit.doubt.empty()) visit.doubt = text;
  }
}

void Journal::noteDrop(ReasonId reason, std::size_t firstVisit) {
  doubtProofs(std::min(firstVisit, run_.visits.size()), reason);
  if (drop_ != ReasonId::None) return;
  drop_ = reason;
  run_.drop = explain(reason);
}

Journal::Mark Journal::mark() {
  visitsSinceMark_.clear();
  return {run_.visits.size(), reports_.size()};
}

void Journal::discardSince(Mark mark) {
  visitsSinceMark_.clear();
  run_.visits.resize(mark.visits);
  reports_.resize(mark.reports);
}

void Journal::doubtSince(Mark mark, ReasonId reason) {
  doubtProofs(mark.visits, reason);
  for (Report& report : llvm::drop_begin(reports_, mark.reports)) report.doubt = reason;
}

void Journal::doubtSweep(Mark mark, Symbol count, ReasonId reason) {
  for (Report& report : llvm::drop_begin(reports_, mark.reports)) {
    if (llvm::is_contained(report.fault.finding.sweeps, count)) report.doubt = reason;
  }
}

void Journal::endUnrolling(Mark mark) {
  const auto isSuperseded = [](const Report& report) { return report.fault.finding.needsUnrolledLoop; };
  const auto first = reports_.begin() + static_cast<std::ptrdiff_t>(mark.reports);
  reports_.erase(std::remove_if(first, reports_.end(), isSuperseded), reports_.end());
}

Run Journal::finish() {
  run_.entry = machine_.entry;
  llvm::MapVector<Key, std::vector<Report*>> alike;
  for (Report& report : reports_) {
    Fault& fault = report.fault;
    if (report.doubt != ReasonId::None)
      fault.feasibility = {Feasibility::Kind::Doubtful, "the loop goes on as it began",
                           machine_.symbols.reasons[report.doubt].location};
    const Finding& finding = fault.finding;
    alike[keyOf(finding.check, finding.location, finding.origin.location, finding.origin.calls, finding.message,
                llvm::hash_combine_range(llvm::map_range(fault.calls, std::mem_fn(&Note::location))),
                finding.remedy.kind, fault.needsSomeInputs, fault.feasibility.kind)]
        .push_back(&report);
  }
  for (const std::vector<Report*>& reports : llvm::make_second_range(alike)) {
    Fault& fault = run_.faults.emplace_back(std::move(reports[0]->fault));
    if (fault.feasibility.kind != Feasibility::Kind::Manifest) continue;
    std::vector<Witness> witnesses;
    for (const Report* report : llvm::ArrayRef(reports).take_front(kMaxWitnesses)) witnesses.push_back(report->witness);
    fault.feasibility = feasibilityOf(machine_.symbols, witnesses);
  }
  return std::move(run_);
}

}  // namespace tensor_tidy
