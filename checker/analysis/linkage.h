// Which functions a unit offers to others, and which of theirs are worth following from it.
#pragma once

#include <llvm/ADT/DenseSet.h>

#include "checker/analysis/call.h"
#include "checker/ir/linkage.h"

namespace tensor_tidy {

/// A call is worth following from a function that uses a tensor library, or when it passes one of the library's
/// objects.
Linkage linkageOf(const Program& program, const llvm::DenseSet<const Function*>& relevant,
                  llvm::ArrayRef<LibraryModel*> libraries);

}  // namespace tensor_tidy
