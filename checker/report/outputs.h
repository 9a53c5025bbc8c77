// Keeps an option that names an output from destroying a file, as `--write-baseline *.cpp` would.
#pragma once

#include <llvm/Support/Error.h>

#include <string>

namespace tensor_tidy::report {

enum class Output {
  Baseline,
  Fixes,   ///< clang-tidy's YAML.
  Report,  ///< Findings in any Format.
  Picture
};

/// Succeeds if `path` is new, empty, a stream such as /dev/stdout, or holds an output of this kind already.
/// `option` is for the message. Call it before the work whose result is to be written.
llvm::Error checkReplaceable(llvm::StringRef option, const std::string& path, Output kind);

}  // namespace tensor_tidy::report
