#include "checker/driver/unknown_sites.h"

#include <llvm/ADT/STLExtras.h>

namespace tensor_tidy::driver {

void warnOfUnknownSites(UnitReport& report) {
  for (const report::Site& site : report.sites) {
    if (site.isSuppressed || report::statusOf(site) != Verdict::Kind::Unknown) continue;
    report.findings.push_back(
        {site.place, report::kSiteRule.str(), report::Level::Warning, "", {}, {}, site.function, site.statement});
  }
}

void settleUnknownSites(std::vector<report::Finding>& findings, const std::vector<report::Site>& sites) {
  for (report::Finding& finding : findings) {
    if (finding.check != report::kSiteRule) continue;
    const auto site = std::ranges::lower_bound(sites, finding.place, {}, &report::Site::place);
    if (report::statusOf(*site) == Verdict::Kind::Unknown) finding.message = report::describe(*site);
  }
  std::erase_if(findings, [](const report::Finding& finding) { return finding.message.empty(); });
}

}  // namespace tensor_tidy::driver
