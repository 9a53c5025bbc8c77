// The SIGSEGV handler that traps need. It stays in front of the program's own handler, and passes on what is not ours.
#pragma once

#include <cstddef>

namespace tensorsan {

/// Call before the first borrow that has a slot, and before the first guarded block.
void installFaultHandler();

/// Does what that handler would, for a buffer that is about to go to the kernel.
void touch(const void* buffer, size_t size, bool isWrite);

}  // namespace tensorsan
