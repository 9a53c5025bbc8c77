// The program's own changes to its address space.
#include <sys/mman.h>

#include "runtime/core/hook.h"
#include "runtime/core/release.h"
#include "runtime/core/session.h"
#include "runtime/core/state.h"

namespace tensorsan::hooks {
namespace {

/// The pages may begin a little before the block that they are meant for.
void markProtected(uintptr_t begin, size_t size) {
  if (!isWatched()) return;
  for (const uintptr_t address : {begin, begin + kPageSize - 1, begin + size - 1}) {
    if (const auto block = blockAround(address)) {
      const StateLock lock;
      mark(block->start, Mark::Protected);
    }
  }
}

/// A mapping that only happens to get an old address is other memory.
void* afterMap(void* pages, const void* wanted, size_t size) {
  if (pages != wanted || pages == MAP_FAILED) return pages;
  const auto begin = reinterpret_cast<uintptr_t>(pages);
  reviveBorrowsIn(begin, begin + wholePages(size));
  return pages;
}

}  // namespace

#define TENSORSAN_MAP_HOOK(name, symbol)                                                                              \
  TENSORSAN_HOOK(void*, name, symbol, void* wanted, size_t size, int protection, int flags, int file, off_t offset) { \
    return afterMap(real::name(wanted, size, protection, flags, file, offset), wanted, size);                         \
  }
TENSORSAN_MAP_HOOK(onMap, "mmap")
TENSORSAN_MAP_HOOK(onMap64, "mmap64")

/// The last argument is only read with MREMAP_FIXED.
TENSORSAN_HOOK(void*, onRemap, "mremap", void* old, size_t oldSize, size_t size, int flags, void* wanted) {
  return afterMap(real::onRemap(old, oldSize, size, flags, wanted), (flags & MREMAP_FIXED) != 0 ? wanted : old, size);
}

TENSORSAN_HOOK(int, onMunmap, "munmap", void* start, size_t size) {
  const auto begin = reinterpret_cast<uintptr_t>(start);
  if (begin == wholePages(begin)) releaseMapping(begin, begin + wholePages(size));
  return real::onMunmap(start, size);
}

TENSORSAN_HOOK(int, onProtect, "mprotect", void* start, size_t size, int protection) {
  if ((protection & PROT_WRITE) == 0 && size != 0) markProtected(reinterpret_cast<uintptr_t>(start), size);
  return real::onProtect(start, size, protection);
}

}  // namespace tensorsan::hooks
