// Analyses every function of a unit that reaches a modelled call.
#pragma once

#include "checker/analysis/call.h"

namespace tensor_tidy {

struct UnitAnalysis {
  std::vector<Run> runs;
  /// What a call to each library function is a site of. The others are left out.
  llvm::DenseMap<const Function*, SiteKind> sites;
  /// The routes that were also analysed with the arguments that a caller gives the function.
  Routes followed;
  std::vector<Note> gaps;
  llvm::DenseSet<const Function*> relevant;
};

/// A function from another unit is run by itself only to tell whether a fault that begins in it is its own.
UnitAnalysis analyseUnit(const Program& program, const AnalysisOptions& options,
                         llvm::ArrayRef<LibraryModel*> libraries, llvm::ArrayRef<Observer*> observers);

}  // namespace tensor_tidy
