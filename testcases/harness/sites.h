// Reads what `tensor-tidy --sites` printed, and says how it differs from a program's comments.
#pragma once

#include <map>

#include "testcases/harness/expectation.h"

namespace tensor_tidy::cases {

struct Site {
  std::string file;
  unsigned line = 0;
  std::map<std::string, std::string> verdicts;  ///< By property.
  std::string remark;
};

std::vector<Site> readSites(std::string_view output);

/// One line for each claim that does not hold, and for each faulty line that is proved.
std::string siteDifferences(std::string_view file, const Expectation& expectation, const std::vector<Site>& sites);

}  // namespace tensor_tidy::cases
