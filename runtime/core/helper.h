// Runs `tensorsan` for the work that must stay out of the watched process: symbolising, and building adapters.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tensorsan {

struct HelperResult {
  bool succeeded = false;
  std::string output;  ///< On failure, the reason.
};

/// The real path of the folder that holds this runtime, with a final slash.
std::string runtimeFolder();

/// How the helper is told of a place in a loaded module: the hexadecimal offset, a space and the path.
std::string spellFrame(uintptr_t address);

/// The program can neither wait for the helper nor get a signal for it.
HelperResult runHelper(std::vector<std::string> arguments);

}  // namespace tensorsan
