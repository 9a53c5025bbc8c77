// The lock and the memory for the runtime's shared records, and the guard that keeps hooks out of the runtime itself.
#pragma once

#include <pthread.h>

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <new>

namespace tensorsan {

/// Guards every record in statePool(). Never call the program's allocator or the loader while holding it. Recursive.
class StateLock {
 public:
  StateLock() { acquire(); }
  ~StateLock() { release(); }
  StateLock(const StateLock&) = delete;
  StateLock& operator=(const StateLock&) = delete;

  static void acquire();
  static void release();
  /// For hooks that a signal's handler may call, in the middle of an update.
  static bool isHeldByThisThread();
};

/// Memory that does not come from the program's allocator, whose hooks use these records. Needs the StateLock.
std::pmr::memory_resource* statePool();

/// The one instance of a set of records. Hooks run before constructors and after destructors, so it is made on first
/// use and never destroyed. Needs the StateLock.
template <typename Records>
Records& records() {
  static constinit Records* instance = nullptr;
  if (instance == nullptr) instance = new (statePool()->allocate(sizeof(Records), alignof(Records))) Records;
  return *instance;
}

inline constexpr size_t kPageSize = 4096;
constexpr size_t wholePages(size_t bytes) { return (bytes + kPageSize - 1) & -kPageSize; }

/// Zeroed pages straight from the kernel, or null.
void* mapPages(size_t bytes, int protection);
void unmapPages(void* pages, size_t bytes);
bool protectPages(uintptr_t start, size_t bytes, int protection);

/// Whether the range is mapped. Asks the kernel, and touches nothing.
bool isMapped(uintptr_t start, uint64_t bytes);

/// Copies up to the first page that cannot be read, and returns the count. Never faults.
size_t copyReadable(void* destination, uintptr_t source, size_t bytes);

/// Calls `Function` when this thread ends. May allocate, so not under the StateLock.
template <void (*Function)(void*)>
void atThreadExit() {
  // Unlike a static's guard, this survives a fork by another thread.
  static constinit pthread_once_t once = PTHREAD_ONCE_INIT;
  static constinit pthread_key_t key = 0;
  pthread_once(&once, [] { pthread_key_create(&key, Function); });
  pthread_setspecific(key, &key);
}

/// While one exists, this thread's hooks check nothing. Keeps errno and the floating-point state, and masks
/// the floating-point exceptions that the program may have enabled.
class Bypass {
 public:
  Bypass();
  ~Bypass();
  Bypass(const Bypass&) = delete;
  Bypass& operator=(const Bypass&) = delete;

  static bool active();

 private:
  int savedErrno_;
  unsigned savedFloatState_;
};

}  // namespace tensorsan
