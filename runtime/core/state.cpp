#include "runtime/core/state.h"

#include <pthread.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>
#include <xmmintrin.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <span>
#include <utility>

namespace tensorsan {
namespace {

pthread_mutex_t stateMutex = PTHREAD_MUTEX_INITIALIZER;
constinit thread_local int lockDepth = 0;
constinit thread_local int bypassDepth = 0;

/// A free list for each size. std::pmr's pools search for a freed block's chunk, which took a tenth of a borrow's cost.
class Pool final : public std::pmr::memory_resource {
  static constexpr size_t kStep = 16, kLargest = 1024, kChunk = size_t{64} << 10;

  static void* pages(size_t bytes) {
    void* mapped = mapPages(bytes, PROT_READ | PROT_WRITE);
    if (mapped == nullptr) std::abort();
    return mapped;
  }

  void*& listFor(size_t bytes) { return lists_[bytes / kStep]; }

  void* do_allocate(size_t bytes, size_t /*alignment*/) override {
    if (bytes >= kLargest) return pages(bytes);
    if (void*& first = listFor(bytes); first != nullptr) return std::exchange(first, *static_cast<void**>(first));
    const size_t size = (bytes / kStep + 1) * kStep;
    if (unused_.size() < size) unused_ = {static_cast<std::byte*>(pages(kChunk)), kChunk};
    return std::exchange(unused_, unused_.subspan(size)).data();
  }

  void do_deallocate(void* block, size_t bytes, size_t /*alignment*/) override {
    if (bytes >= kLargest) return unmapPages(block, bytes);
    *static_cast<void**>(block) = std::exchange(listFor(bytes), block);
  }

  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  std::array<void*, kLargest / kStep> lists_{};
  std::span<std::byte> unused_;
};

}  // namespace

void StateLock::acquire() {
  if (lockDepth++ == 0) pthread_mutex_lock(&stateMutex);
}

void StateLock::release() {
  // In this order, a signal's handler never waits for its own thread.
  if (lockDepth == 1) pthread_mutex_unlock(&stateMutex);
  --lockDepth;
}

bool StateLock::isHeldByThisThread() { return lockDepth > 0; }

std::pmr::memory_resource* statePool() {
  alignas(Pool) static constinit std::byte storage[sizeof(Pool)] = {};
  static constinit Pool* pool = nullptr;
  if (pool == nullptr) pool = new (storage) Pool;
  return pool;
}

// System calls, because allocators and sanitizers hook the functions and may be the caller.
void* mapPages(size_t bytes, int protection) {
  const long pages = syscall(SYS_mmap, nullptr, bytes, protection, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return pages == -1 ? nullptr : reinterpret_cast<void*>(pages);
}

void unmapPages(void* pages, size_t bytes) { syscall(SYS_munmap, pages, bytes); }

bool protectPages(uintptr_t start, size_t bytes, int protection) {
  return syscall(SYS_mprotect, start, bytes, protection) == 0;
}

bool isMapped(uintptr_t start, uint64_t bytes) {
  const uintptr_t page = start & -kPageSize;
  return syscall(SYS_msync, page, start - page + bytes, MS_ASYNC) == 0 || errno != ENOMEM;
}

size_t copyReadable(void* destination, uintptr_t source, size_t bytes) {
  size_t done = 0;
  while (done < bytes) {
    // The kernel is only documented to copy a piece whole or not at all.
    const size_t piece = std::min(bytes - done, kPageSize - (source + done) % kPageSize);
    char* from = reinterpret_cast<char*>(source + done);
    const iovec local{static_cast<char*>(destination) + done, piece}, remote{from, piece};
    if (syscall(SYS_process_vm_readv, gettid(), &local, 1, &remote, 1, 0) < 0) {
      // A sandbox may forbid the call.
      if (errno == EFAULT || !isMapped(source + done, piece)) break;
      std::copy_n(static_cast<const volatile char*>(from), piece, static_cast<char*>(local.iov_base));
    }
    done += piece;
  }
  return done;
}

// Not inlined, so that no arithmetic is moved across them.
[[gnu::noinline]] Bypass::Bypass() : savedErrno_(errno), savedFloatState_(_mm_getcsr()) {
  ++bypassDepth;
  if ((savedFloatState_ & _MM_MASK_MASK) != _MM_MASK_MASK) _mm_setcsr(savedFloatState_ | _MM_MASK_MASK);
}

[[gnu::noinline]] Bypass::~Bypass() {
  --bypassDepth;
  if (_mm_getcsr() != savedFloatState_) _mm_setcsr(savedFloatState_);
  errno = savedErrno_;
}

bool Bypass::active() { return bypassDepth > 0; }

}  // namespace tensorsan
