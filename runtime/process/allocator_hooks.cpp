// Records the program's allocations, and passes each call on to whichever allocator it would have used.
#include "runtime/process/allocator_hooks.h"

#include <malloc.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "runtime/core/guards.h"
#include "runtime/core/hook.h"
#include "runtime/core/libraries.h"
#include "runtime/core/margins.h"
#include "runtime/core/state.h"
#include "runtime/process/signal_hooks.h"

namespace tensorsan::hooks {
namespace {

constinit thread_local const void* callerOfAlignedNew = nullptr;

/// Only the hook on free() can take a padded block back to its allocation.
bool mayPad() { return !underAsan() && isHooked("free") && mayDeferFree(); }

/// The libraries get their tensors' memory this way.
template <typename Allocate>
void* allocateAligned(size_t alignment, size_t size, const void* caller, Allocate&& allocate) {
  if (callerOfAlignedNew != nullptr) caller = std::exchange(callerOfAlignedNew, nullptr);
  // What asks for whole pages may hold generated code, whose protection is not ours to change.
  if (alignment > kMargin || !isRecordable(size) || !askOfCall<isInMainFile>(caller) || !askOnce<mayPad>()) {
    return recorded(allocate(alignment, size), size, Allocator::Malloc, caller);
  }
  const bool isGuarded = shouldGuard(size);
  if (isGuarded) installFaultHandler();
  void* allocation =
      isGuarded ? allocate(kPageSize, paddedSize(size, true)) : allocateUnrecorded(kMaxLead + paddedSize(size, false));
  void* buffer = allocation != nullptr ? pad(allocation, size, isGuarded, caller) : nullptr;
  if (buffer == nullptr) freeUnrecorded(allocation);
  return buffer;
}

void freeWatched(void* block, Death death) {
  freeUnrecorded(release({block, Allocator::Malloc, mayDeferFree() ? freeUnrecorded : nullptr, death}));
}

}  // namespace

TENSORSAN_HOOK(void, onFree, "free", void* block) {
  if (underAsan()) return real::onFree(block);
  freeWatched(block, Death::Freed);
}

TENSORSAN_HOOK(void*, onMalloc, "malloc", size_t size) {
  return recorded(allocateUnrecorded(size), size, Allocator::Malloc, TENSORSAN_CALLER);
}

void* allocateUnrecorded(size_t size) {
  // Looking up `free` frees the loader's last error message, so it must happen before there can be one.
  real::onFree.find();
  return real::onMalloc(size);
}

void freeUnrecorded(void* block) {
  if (block != nullptr) real::onFree(block);
}

bool mayDeferFree() {
  return askOnce<[] { return !isUserCode(reinterpret_cast<void*>(real::onFree.find())); }>();
}

TENSORSAN_HOOK(void*, onCalloc, "calloc", size_t count, size_t size) {
  return recorded(real::onCalloc(count, size), count * size, Allocator::Malloc, TENSORSAN_CALLER);
}

TENSORSAN_HOOK(void*, onMemalign, "memalign", size_t alignment, size_t size) {
  return recorded(real::onMemalign(alignment, size), size, Allocator::Malloc, TENSORSAN_CALLER);
}

TENSORSAN_HOOK(void*, onAlignedAlloc, "aligned_alloc", size_t alignment, size_t size) {
  return allocateAligned(alignment, size, TENSORSAN_CALLER, real::onAlignedAlloc);
}

TENSORSAN_HOOK(int, onPosixMemalign, "posix_memalign", void** result, size_t alignment, size_t size) {
  int error = 0;
  void* block = allocateAligned(alignment, size, TENSORSAN_CALLER, [&](size_t boundary, size_t bytes) {
    void* allocation = nullptr;
    error = real::onPosixMemalign(&allocation, boundary, bytes);
    return allocation;
  });
  if (error != 0) return error;
  if (block == nullptr && size != 0) return ENOMEM;
  *result = block;
  return 0;
}

/// libstdc++'s calls one of those two. Another allocator's does not, and its blocks stay unknown.
TENSORSAN_HOOK(void*, onAlignedNew, "_ZnwmSt11align_val_t", size_t size, size_t alignment) {
  callerOfAlignedNew = TENSORSAN_CALLER;
  void* block = real::onAlignedNew(size, alignment);
  callerOfAlignedNew = nullptr;
  return block;
}

TENSORSAN_HOOK(void*, onRealloc, "realloc", void* block, size_t size) {
  const auto old = underAsan() ? std::nullopt : blockAt(reinterpret_cast<uintptr_t>(block));
  if (old && (old->isWatched || old->isFreed || old->isPadded)) {
    // A borrowed block always moves, as under AddressSanitizer: whether it does is otherwise a matter of luck.
    void* moved = size > 0 ? onMalloc(size) : nullptr;
    if (moved == nullptr && size > 0) return nullptr;
    if (moved != nullptr) std::memcpy(moved, block, std::min(size, old->size));
    freeWatched(block, Death::Reallocated);
    return moved;
  }
  if (old) forgetBlock(old->start);
  return recorded(real::onRealloc(block, size), size, Allocator::Malloc, TENSORSAN_CALLER);
}

/// A program that asks for the real size may use all of it.
TENSORSAN_HOOK(size_t, onUsableSize, "malloc_usable_size", void* block) {
  const auto known = blockAt(reinterpret_cast<uintptr_t>(block));
  if (known && known->isPadded) return known->size;
  const size_t size = real::onUsableSize(block);
  if (known && known->size < size) {
    forgetBlock(known->start);
    recordBlock(block, size, known->allocator, nullptr);
    mark(known->start, Mark::Watched, known->isWatched);
  }
  return size;
}

// A test for leaks compares these figures before and after.
TENSORSAN_HOOK(struct mallinfo, onStatistics, "mallinfo") {
  releaseHeldBlocks();
  return real::onStatistics();
}

TENSORSAN_HOOK(struct mallinfo2, onWideStatistics, "mallinfo2") {
  releaseHeldBlocks();
  return real::onWideStatistics();
}

}  // namespace tensorsan::hooks
