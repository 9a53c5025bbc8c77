// Looks for extensions that were built with --cxxflags, wherever a Python process is likely to import them from.
#pragma once

#include <llvm/ADT/ArrayRef.h>

#include <string>

namespace tensorsan {

/// What to preload for the nearest such extension, or "" if there is none.
std::string findNeededAsan(const std::string& interpreter, llvm::ArrayRef<const char*> arguments);

}  // namespace tensorsan
