// One watched run: sets up the environment, runs the program, and judges what its processes recorded.
#pragma once

#include <llvm/Support/Error.h>

#include <chrono>
#include <optional>
#include <string>

#include "checker/report/writers.h"
#include "runtime/core/options.h"

namespace tensorsan {

struct RunRequest {
  char* const* command = nullptr;  ///< Ends in a null pointer.
  Options options;
  std::optional<tensor_tidy::report::Format> format;
  std::string output;  ///< Empty for standard output.
  bool quiet = false;
  /// For the processes that outlive the command. With none, they are neither awaited nor judged.
  std::optional<std::chrono::seconds> wait = std::chrono::seconds(10);
};

/// The status to end with, as waitpid() gives it.
llvm::Expected<int> run(RunRequest request);

}  // namespace tensorsan
