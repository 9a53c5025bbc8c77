// Tells the user's code, which is analysed, from third-party code, whose function bodies are never read.
#pragma once

#include <clang/Basic/SourceLocation.h>
#include <llvm/ADT/StringRef.h>

#include "checker/libraries/identity.h"

namespace tensor_tidy {

/// The library whose own tree of headers holds this file or folder, wherever that tree was copied to.
Library libraryOf(llvm::StringRef path);

/// Whether the file lies in a folder such as third_party. One that also holds `own` does not count.
bool isVendored(llvm::StringRef file, llvm::StringRef own);

/// True in the main file and in the project's headers. False in system headers and in libraries reached through -I.
bool isUserCode(const clang::SourceManager& sources, clang::SourceLocation location);

/// The class template whose specialisations stand in for types that a missing header would have declared.
/// Nothing is known of such a type, its size included.
inline constexpr llvm::StringLiteral kUnknownTypeTemplate = "__tensor_tidy_unknown";

}  // namespace tensor_tidy
