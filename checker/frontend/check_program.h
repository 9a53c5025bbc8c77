// Analyses and checks a program. From here on nothing needs Clang, so a stored program gives the same result.
#pragma once

#include "checker/checks/verdicts.h"
#include "checker/ir/linkage.h"
#include "checker/libraries/libraries.h"

namespace tensor_tidy {

struct ProgramResult {
  std::vector<Fault> faults;
  std::vector<Site> sites;
  std::vector<Note> gaps;
  Linkage linkage;
};

ProgramResult checkProgram(const Program& program, const AnalysisOptions& options,
                           llvm::ArrayRef<LibraryModel*> libraries);

/// Lowering and analysis recurse over the syntax, through ten levels of calls.
void runOnLargeStack(llvm::function_ref<void()> work);

/// The pointers that a list of owners holds.
template <typename T>
std::vector<T*> pointersIn(const std::vector<std::unique_ptr<T>>& owners) {
  const auto pointers = llvm::map_range(owners, std::mem_fn(&std::unique_ptr<T>::get));
  return {pointers.begin(), pointers.end()};
}

}  // namespace tensor_tidy
