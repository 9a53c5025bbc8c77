// Asks git.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

namespace tensor_tidy::driver {

/// What it prints when run in `folder`, or the first line of its complaint.
llvm::Expected<std::string> git(llvm::StringRef folder, llvm::ArrayRef<llvm::StringRef> arguments);

}  // namespace tensor_tidy::driver
