#include "checker/checks/imported_code.h"

#include <llvm/ADT/STLExtras.h>

#include "checker/checks/registry.h"

namespace tensor_tidy {
namespace {

void moveToOwnCall(const Program& program, Fault& fault) {
  Finding& finding = fault.finding;
  const auto isOwn = [&](const Note& call) { return call.location != 0 && !program.isImported(call.location); };
  const auto leaving = llvm::find_if_not(fault.calls, isOwn);
  fault.shownAt = finding.location;
  if (leaving != fault.calls.begin()) {
    finding.location = std::prev(leaving)->location;
    finding.message += ", in the call to '" + std::prev(leaving)->message + "'";
    fault.calls.erase(std::prev(leaving), fault.calls.end());
  } else {
    // A view that a call has left in a member.
    const Location call = fault.callsToOrigin.empty() ? finding.origin.location : fault.callsToOrigin.front();
    finding.location = isOwn({call, ""}) ? call : fault.entry->location;
  }
  std::erase_if(finding.notes, [&](const Note& note) {
    return note.location == finding.location && llvm::StringRef(note.message).contains(" the call to '");
  });
  finding.notes.insert(finding.notes.begin(), {fault.shownAt, "the fault shows here"});
}

}  // namespace

void keepOwnFaults(const Program& program, std::vector<Fault>& faults) {
  std::erase_if(faults, [&](const Fault& fault) {
    const bool isWarning = findCheck(fault.finding.check)->severity == Severity::Warning;
    return program.isImported(*fault.entry) || (isWarning && program.isImported(fault.finding.location));
  });
  for (Fault& fault : faults) {
    if (program.isImported(fault.finding.location)) moveToOwnCall(program, fault);
  }
}

void keepOwnVerdicts(const Program& program, std::vector<Site>& sites) {
  const auto isFaulty = [](const Verdict& verdict) { return verdict.kind == Verdict::Kind::Faulty; };
  std::erase_if(sites, [&](const Site& site) {
    return program.isImported(site.location) && llvm::none_of(site.verdicts, isFaulty);
  });
  for (Site& site : sites) {
    for (Verdict& verdict : site.verdicts) {
      if (program.isImported(site.location) && !isFaulty(verdict))
        verdict = {verdict.property, Verdict::Kind::Unreached, "its own file was not checked"};
    }
  }
}

}  // namespace tensor_tidy
