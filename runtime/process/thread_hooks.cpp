#include "runtime/process/thread_hooks.h"

#include <pthread.h>

#include <csignal>
#include <memory>

#include "runtime/core/hook.h"
#include "runtime/core/session.h"

namespace tensorsan::hooks {
namespace {

/// The program asked for SIGSEGV to be blocked in this thread, and is told that it is.
constinit thread_local bool seemsBlocked = false;

template <typename Change>
int changeMask(Change& change, int how, const sigset_t* signals, sigset_t* previous) {
  if (!isWatched()) return change(how, signals, previous);
  const bool isNamed = signals != nullptr && sigismember(signals, SIGSEGV) == 1;
  sigset_t others;
  if (isNamed && how != SIG_UNBLOCK) {
    others = *signals;
    sigdelset(&others, SIGSEGV);
    signals = &others;
  }
  if (const int failure = change(how, signals, previous)) return failure;
  if (previous != nullptr && seemsBlocked) sigaddset(previous, SIGSEGV);
  if (isNamed || (signals != nullptr && how == SIG_SETMASK)) seemsBlocked = isNamed && how != SIG_UNBLOCK;
  return 0;
}

struct Start {
  void* (*function)(void*);
  void* argument;
  bool inheritsBlock;
};

void* startUnblocked(void* erased) {
  const Start start = *std::unique_ptr<Start>(static_cast<Start*>(erased));
  seemsBlocked = start.inheritsBlock;
  unblockFaults();
  return start.function(start.argument);
}

/// The runtime's thread-local variables and frames come out of the stack that the program sized for itself.
void makeRoom(pthread_attr_t& attributes) {
  constexpr size_t kRoom = size_t{32} << 10;
  void* lowest = nullptr;
  size_t size = 0;
  pthread_attr_getstack(&attributes, &lowest, &size);
  // glibc keeps the top of the stack, which is null unless the program brings the memory.
  if (size != 0 && reinterpret_cast<uintptr_t>(lowest) + size == 0)
    pthread_attr_setstacksize(&attributes, size + kRoom);
}

}  // namespace

TENSORSAN_HOOK(int, onThreadMask, "pthread_sigmask", int how, const sigset_t* signals, sigset_t* previous) {
  return changeMask(real::onThreadMask, how, signals, previous);
}

TENSORSAN_HOOK(int, onProcessMask, "sigprocmask", int how, const sigset_t* signals, sigset_t* previous) {
  return changeMask(real::onProcessMask, how, signals, previous);
}

TENSORSAN_HOOK(int, onCreateThread, "pthread_create", pthread_t* thread, const pthread_attr_t* attributes,
               void* (*function)(void*), void* argument) {
  if (!isWatched()) return real::onCreateThread(thread, attributes, function, argument);
  pthread_attr_t roomier;
  sigset_t mask;
  const bool hasOwnMask = attributes != nullptr && pthread_attr_getsigmask_np(attributes, &mask) == 0;
  if (attributes != nullptr) {
    roomier = *attributes;
    makeRoom(roomier);
    attributes = &roomier;
  }
  if (!seemsBlocked && !hasOwnMask) return real::onCreateThread(thread, attributes, function, argument);
  auto* start = new Start{function, argument, !hasOwnMask};
  const int error = real::onCreateThread(thread, attributes, startUnblocked, static_cast<void*>(start));
  if (error != 0) delete start;
  return error;
}

}  // namespace tensorsan::hooks

void tensorsan::unblockFaults() {
  sigset_t mask;
  hooks::onThreadMask(SIG_BLOCK, nullptr, &mask);
  hooks::onThreadMask(SIG_SETMASK, &mask, nullptr);
}
