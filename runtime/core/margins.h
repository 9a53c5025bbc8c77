// Each buffer that a library allocates lies between two margins of known bytes. A write through a raw pointer that
// misses the buffer changes them, which shows when the buffer is freed or the process exits.
#pragma once

#include "runtime/core/block_table.h"

namespace tensorsan {

/// Also the greatest alignment that a padded block can have.
inline constexpr size_t kMargin = 64;

/// For memory with malloc's alignment, which is much faster to get than memory with the buffer's.
inline constexpr size_t kMaxLead = kMargin - alignof(std::max_align_t);

/// The bytes of a buffer of `size` and its margins. A guarded one's second margin reaches to the end of its last page.
size_t paddedSize(size_t size, bool isGuarded);

/// Fills the margins in a new allocation, records the buffer between them, and returns that, or null. The allocation
/// must be aligned, or have kMaxLead bytes to spare.
void* pad(void* allocation, size_t size, bool isGuarded, const void* site);

/// The pointer that the allocator knows.
inline void* allocationOf(const Block& block) {
  return reinterpret_cast<void*>(block.start - (block.isPadded ? block.lead + kMargin : 0));
}

/// The code that `caller` returns to has taken a tensor's pointer `data`. A report on its margins will say so.
void noteTaker(uintptr_t data, const void* caller);

/// For a padded block that is being freed.
void checkMargins(const Block& block);

void checkMarginsOfLiveBlocks();

}  // namespace tensorsan
