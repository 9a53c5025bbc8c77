// A place where memory changes hands, with what is known of it, as plain data.
#pragma once

#include "checker/analysis/sites.h"
#include "checker/report/finding.h"

namespace tensor_tidy::report {

/// The rule of a site in SARIF, and the check of the warning that an unknown site gets when the gate asks for proofs.
constexpr llvm::StringLiteral kSiteRule = "tensor-unknown-site";

struct Site {
  Place place;
  std::string name;  ///< Of the function that is called.
  std::vector<Verdict> verdicts;
  std::string function;       ///< As for a finding.
  std::string statement;      ///< As for a finding.
  bool isSuppressed = false;  ///< A NOLINT comment accepts it as unknown.
};

/// Faulty if any property is, proved if all are, and otherwise unknown.
Verdict::Kind statusOf(const Site& site);

/// Such as "from_blob: dtype proved; size unknown (the size comes from the parameter 'n')".
std::string describe(const Site& site);

/// Sorts the sites, and leaves one for each place. It holds the worst that any source found of each property.
void mergeByPlace(std::vector<Site>& sites);

}  // namespace tensor_tidy::report
