// Gives each property of each site one verdict, from all the runs that reached it.
#pragma once

#include "checker/analysis/analyse.h"

namespace tensor_tidy {

struct Site {
  Location location = 0;
  std::string name;
  std::vector<Verdict> verdicts;
};

std::vector<Site> judgeSites(const Program& program, const UnitAnalysis& analysis,
                             llvm::ArrayRef<LibraryModel*> libraries);

}  // namespace tensor_tidy
