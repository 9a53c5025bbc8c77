#include "checker/driver/repeats.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <map>
#include <set>

#include "checker/checks/registry.h"

namespace tensor_tidy::driver {

void mergeRepeats(std::vector<report::Finding>& findings) {
  std::map<std::tuple<report::Place, std::string, std::vector<report::Place>, std::string>, report::Finding> merged;
  std::map<std::pair<report::Place, std::string>, std::set<std::vector<report::Edit>>> fixes;
  for (const report::Finding& finding : findings) {
    // A missing guarantee is the same one, whichever caller's variable the message names.
    const CheckInfo* check = findCheck(finding.check);
    const bool isGuarantee = check == nullptr || check->severity == Severity::Warning;
    const std::vector<report::Place> callers = isGuarantee ? std::vector<report::Place>() : finding.callers;
    const std::string fault = isGuarantee || !callers.empty() ? "" : finding.message;
    report::Finding& first = merged.try_emplace({finding.place, finding.check, callers, fault}, finding).first->second;
    first.level = std::max(first.level, finding.level);
    fixes[{finding.place, finding.check}].insert(finding.fix);
  }
  findings.clear();
  for (report::Finding& finding : llvm::make_second_range(merged)) {
    // What mends one instantiation of a template would break the other.
    if (fixes[{finding.place, finding.check}].size() > 1) finding.fix.clear();
    findings.push_back(std::move(finding));
  }
}

}  // namespace tensor_tidy::driver
