// Tells entry points, which unseen code may call with anything, from functions that are judged by their callers.
#pragma once

#include "checker/analysis/journal.h"

namespace tensor_tidy {

/// A function is no entry point when all its calls are in the unit, and the runs of the entry points followed each.
llvm::DenseSet<const Function*> findEntryPoints(const Program& program, llvm::ArrayRef<Run> runs);

}  // namespace tensor_tidy
