// The runtime and AddressSanitizer work only if they come before the other libraries. A process that lacks them starts
// again with both preloaded. Nothing here allocates, since it may run before any library is initialised.
#pragma once

namespace tensorsan {

/// `folder` holds the runtime, and ends in a slash. `asan` may be empty. Returns only if that fails, or was tried
/// before.
void restartWith(const char* folder, const char* asan, char** arguments);

/// Gives a restarted process its own LD_PRELOAD back, so that its children decide afresh. False for any other process.
bool finishRestart();

}  // namespace tensorsan
