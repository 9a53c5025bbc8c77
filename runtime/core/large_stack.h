// The program's threads, fibers and signal handlers may have a few kilobytes of stack to spare. Work that needs more
// runs on a stack of the runtime's own.
#pragma once

namespace tensorsan {

void runOnLargeStack(void (*function)(void*), void* argument);

/// `work` must not throw, nor capture the call stack.
template <typename Work>
void onLargeStack(Work work) {
  runOnLargeStack([](void* erased) { (*static_cast<Work*>(erased))(); }, &work);
}

}  // namespace tensorsan
