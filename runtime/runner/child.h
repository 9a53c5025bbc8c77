// Starts the program and stands in for it: signals go to it, and its end becomes ours.
#pragma once

#include <llvm/Support/Error.h>

#include <chrono>

namespace tensorsan {

/// Returns the status as waitpid() gives it. `arguments` ends in a null pointer.
llvm::Expected<int> runChild(char* const* arguments, bool outputToStandardError);

/// After runChild(), waits for the processes that the program left behind. False if some still run after `patience`, or
/// when a signal asks the runner to end.
bool awaitOrphans(std::chrono::seconds patience);

/// Dies by the same signal, or returns the exit code.
int endLike(int waitStatus);

}  // namespace tensorsan
