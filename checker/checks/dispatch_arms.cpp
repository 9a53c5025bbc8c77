#include "checker/checks/dispatch_arms.h"

#include <map>
#include <set>

namespace tensor_tidy {

void markLatentArms(std::vector<Run>& runs) {
  using Symptom = std::pair<Location, std::string>;
  const auto symptomOf = [](const Fault& fault) { return Symptom(fault.finding.location, fault.finding.check); };
  std::map<Location, std::size_t> copies;
  std::map<std::pair<Location, Symptom>, std::set<const Function*>> faultyCopies;
  std::map<Symptom, Feasibility> latent;
  for (const Run& run : runs) {
    ++copies[run.entry->location];
    for (const Fault& fault : run.faults) {
      faultyCopies[{run.entry->location, symptomOf(fault)}].insert(run.entry);
      if (fault.feasibility.kind == Feasibility::Kind::Latent) latent.emplace(symptomOf(fault), fault.feasibility);
    }
  }
  for (Run& run : runs) {
    for (Fault& fault : run.faults) {
      const auto inCaller = latent.find(symptomOf(fault));
      const bool isInSome = faultyCopies[{run.entry->location, symptomOf(fault)}].size() < copies[run.entry->location];
      if (isInSome && inCaller != latent.end() && fault.feasibility.kind == Feasibility::Kind::Manifest)
        fault.feasibility = inCaller->second;
    }
  }
}

}  // namespace tensor_tidy
