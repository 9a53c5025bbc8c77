// Puts many programs through tensor-tidy at once, so that they share its preamble.
#pragma once

#include <map>

#include "testcases/harness/case.h"
#include "testcases/harness/sites.h"
#include "testcases/harness/verdict.h"

namespace tensor_tidy::cases {

struct Checked {
  std::vector<Finding> findings;
  std::vector<Site> sites;
  /// What the checker said, if it did not analyse the whole program or ended with a wrong status.
  std::string trouble;
};

/// Runs the checker once for each distinct `checker:` comment among the programs.
std::map<const Program*, Checked> check(const std::vector<const Program*>& programs, const Settings& settings,
                                        const Command& options = {});

}  // namespace tensor_tidy::cases
