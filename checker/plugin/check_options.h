// Our part of a .clang-tidy file, read the same way by the plugin and the binary.
#pragma once

#include <llvm/Support/Error.h>

#include <string>

#include "checker/analysis/options.h"

namespace clang::tidy {
struct ClangTidyOptions;
}

namespace tensor_tidy {

inline constexpr llvm::StringLiteral kDevicesOption = "tensor-tidy.Devices";
inline constexpr llvm::StringLiteral kModelsOption = "tensor-tidy.Models";

/// Fails on a tensor-* check or option that does not exist, and suggests the right one.
llvm::Error checkSpelling(const clang::tidy::ClangTidyOptions& options);

/// The error for a name that is no check, with a suggestion.
llvm::Error unknownCheck(llvm::StringRef name);

/// Fails on an unknown device or a missing model. Both paths are absolute.
llvm::Expected<AnalysisOptions> analysisOptions(const clang::tidy::ClangTidyOptions& options,
                                                llvm::StringRef sourceFile, llvm::StringRef buildFolder);

/// Fails unless the file is a TorchScript archive that can be read.
llvm::Error checkModel(const std::string& path);

}  // namespace tensor_tidy
