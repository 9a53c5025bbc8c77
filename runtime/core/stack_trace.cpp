#include "runtime/core/stack_trace.h"

#include <pthread.h>
#include <sys/mman.h>
#include <unwind.h>

#include <algorithm>
#include <set>
#include <utility>

#include "runtime/core/state.h"

// Unwinding takes several microseconds, more than a small borrow may cost, and release builds keep no frame pointers.
// So each thread remembers where the return addresses of its recent stacks lay. If they all lie there again, it is
// the same stack.

namespace tensorsan {
namespace {

struct Path {
  const Stack* stack;
  uintptr_t top;  ///< The frame of captureStack().
  uintptr_t root;
  bool slotsAreValid;
  std::array<const uintptr_t*, Stack::kMaxFrames> slots;
};

struct ThreadPaths {
  std::array<Path, 32> paths;
  unsigned count;
  const Path* latest;
};

struct StackRecords {
  std::pmr::set<Stack> stacks{statePool()};
};

constinit thread_local ThreadPaths* threadPaths = nullptr;

void forgetPaths(void* /*unused*/) { unmapPages(std::exchange(threadPaths, nullptr), sizeof(ThreadPaths)); }

ThreadPaths* pathsOfThisThread() {
  if (threadPaths != nullptr) return threadPaths;
  threadPaths = static_cast<ThreadPaths*>(mapPages(sizeof(ThreadPaths), PROT_READ | PROT_WRITE));
  if (threadPaths != nullptr) atThreadExit<forgetPaths>();
  return threadPaths;
}

bool isTakenAgain(const Path& path) {
  for (size_t i = 0; i < path.stack->depth; ++i) {
    if (*path.slots[i] != path.stack->frames[i]) return false;
  }
  return true;
}

/// Inlined, so that the first frame is one that is still there when the path is looked at again.
[[gnu::always_inline]] inline void unwind(Path& path) {
  struct Walk {
    Path& path;
    Stack stack;
  } walk{path, {}};
  path.slotsAreValid = true;
  _Unwind_Backtrace(
      [](_Unwind_Context* context, void* argument) {
        auto& [path, stack] = *static_cast<Walk*>(argument);
        int isExact = 0;
        const uintptr_t address = _Unwind_GetIPInfo(context, &isExact);
        const auto* slot = reinterpret_cast<const uintptr_t*>(_Unwind_GetCFA(context)) - 1;
        if (address == 0) return _URC_END_OF_STACK;
        path.root = reinterpret_cast<uintptr_t>(slot);
        if (path.root < path.top || stack.depth == Stack::kMaxFrames) return _URC_NO_REASON;
        path.slotsAreValid = path.slotsAreValid && isExact == 0 && *slot == address;
        path.slots[stack.depth] = slot;
        // An interrupted frame has the instruction's own address, and readers step back by one.
        stack.frames[stack.depth++] = address + (isExact != 0 ? 1 : 0);
        return _URC_NO_REASON;
      },
      &walk);
  const StateLock lock;
  path.stack = &*records<StackRecords>().stacks.insert(walk.stack).first;
}

}  // namespace

[[gnu::noinline]] const Stack* captureStack() {
  const auto top = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  ThreadPaths* known = pathsOfThisThread();
  if (known == nullptr) return nullptr;
  // A signal's or a coroutine's stack may be gone, or lie anywhere.
  const bool onOwnStack = isOnThisStack(top);
  for (const Path& path : known->paths) {
    if (path.top != top || !onOwnStack || !path.slotsAreValid || !isTakenAgain(path)) continue;
    known->latest = &path;
    return path.stack;
  }
  Path& path = known->paths[known->count++ % known->paths.size()];
  path.top = onOwnStack ? top : 0;
  unwind(path);
  known->latest = &path;
  return path.stack;
}

uintptr_t stackRoot() {
  const Bypass bypass;
  return captureStack() != nullptr ? threadPaths->latest->root : 0;
}

bool isOnThisStack(uintptr_t address) {
  static constinit thread_local uintptr_t lowest = 0;
  static constinit thread_local size_t size = 0;
  if (lowest == 0) {
    lowest = 1;
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
      void* start = nullptr;
      pthread_attr_getstack(&attributes, &start, &size);
      lowest = reinterpret_cast<uintptr_t>(start);
      pthread_attr_destroy(&attributes);
    }
  }
  return address - lowest < size;
}

std::optional<FrameMark> frameAround(uintptr_t address) {
  const Path* path = threadPaths != nullptr ? threadPaths->latest : nullptr;
  if (path == nullptr || !path->slotsAreValid || path->top == 0 || address < path->top || !isOnThisStack(address)) {
    return std::nullopt;
  }
  for (size_t i = 0; i < path->stack->depth; ++i) {
    if (reinterpret_cast<uintptr_t>(path->slots[i]) > address)
      return FrameMark{path->slots[i], path->stack->frames[i], path->root};
  }
  return std::nullopt;
}

}  // namespace tensorsan
