// What the hooks on malloc's family and on operator new share.
#pragma once

#include "runtime/core/asan.h"
#include "runtime/core/release.h"

namespace tensorsan::hooks {

/// Under AddressSanitizer its own hooks keep the record, wherever these functions stand in the search order.
inline void* recorded(void* block, size_t size, Allocator allocator, const void* site) {
  if (!underAsan()) recordBlock(block, size, allocator, site);
  return block;
}

/// The allocator's own functions.
void* allocateUnrecorded(size_t size);
void freeUnrecorded(void* block);

/// Whether freeUnrecorded() ends in an allocator, and not in a function of the program's that might count the calls.
bool mayDeferFree();

}  // namespace tensorsan::hooks
