#include "checker/report/site.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <map>

namespace tensor_tidy::report {

Verdict::Kind statusOf(const Site& site) {
  Verdict::Kind worst = Verdict::Kind::Proved;
  for (const Verdict& verdict : site.verdicts)
    worst = std::max(worst, verdict.kind == Verdict::Kind::Unreached ? Verdict::Kind::Unknown : verdict.kind);
  return worst;
}

std::string describe(const Site& site) {
  std::vector<std::string> parts;
  for (const auto [index, verdict] : llvm::enumerate(site.verdicts)) {
    std::string& part = parts.emplace_back(nameOf(verdict.property));
    if (verdict.kind == Verdict::Kind::Proved || verdict.kind == Verdict::Kind::Faulty) {
      part += verdict.kind == Verdict::Kind::Proved ? " proved" : " faulty";
      continue;
    }
    // A reason that neighbours share is given once, after the last of them.
    const bool isShared = index + 1 < site.verdicts.size() && site.verdicts[index + 1].reason == verdict.reason;
    part += isShared ? " unknown" : " unknown (" + verdict.reason + ")";
  }
  return site.name + ": " + llvm::join(parts, "; ");
}

void mergeByPlace(std::vector<Site>& sites) {
  std::map<Place, Site> merged;
  for (const Site& site : sites) {
    std::vector<Verdict>& verdicts = merged.try_emplace(site.place, site).first->second.verdicts;
    for (const Verdict& verdict : site.verdicts) {
      const auto known = std::ranges::lower_bound(verdicts, verdict.property, {}, &Verdict::property);
      if (known == verdicts.end() || known->property != verdict.property) {
        verdicts.insert(known, verdict);
      } else if (verdict.kind > known->kind) {
        *known = verdict;
      }
    }
  }
  sites.clear();
  for (Site& site : llvm::make_second_range(merged)) sites.push_back(std::move(site));
}

}  // namespace tensor_tidy::report
