// Keeps every thread able to take a trap: the kernel kills one that faults with SIGSEGV blocked, or out of stack.
#pragma once

namespace tensorsan {

/// For a thread that may have started with SIGSEGV blocked.
void unblockFaults();

}  // namespace tensorsan
