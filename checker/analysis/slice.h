// Finds the statements that can have no bearing on any site, such as `if (verbose) ++lines;`. They are not run, so
// their branches and loops take no paths and no budget from the code that matters.
#pragma once

#include <llvm/ADT/DenseSet.h>

#include "checker/ir/program.h"

namespace tensor_tidy {

/// Each of them works on numbers alone, always goes on to the next, and changes nothing that any other statement reads.
llvm::DenseSet<const Stmt*> findIdleStatements(const Program& program);

}  // namespace tensor_tidy
