// Turns a watched process's raw fault into its report: symbolises the stacks, applies suppressions and writes the text.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

#include <string>

namespace tensorsan {

/// The arguments and the answer are those of kRenderCommand.
llvm::Expected<std::string> render(llvm::ArrayRef<const char*> arguments);

/// Likewise for kNameFunctionsCommand.
std::string nameFunctions(llvm::StringRef frame);

}  // namespace tensorsan
