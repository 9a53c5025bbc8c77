// Freed blocks that something may still point at. The allocator has not had them back yet, so their addresses still
// mean the dead memory.
#pragma once

#include <optional>

#include "runtime/core/block_table.h"
#include "runtime/core/dead_view.h"

namespace tensorsan {

struct Held {
  Block block;
  /// Gives the block back. Null if it has gone back already, and only this record remains.
  void (*finish)(void*) = nullptr;
  Death death = Death::Freed;
  const Stack* freed = nullptr;
  const Stack* header = nullptr;   ///< Where the latest header over it was made.
  const Stack* deleter = nullptr;  ///< If a deleter freed it, where that tensor was made.
  bool isClosed = false;           ///< It is guarded, and its pages fault.
};

/// Needs the StateLock.
void hold(Held held);

/// Give back the oldest blocks beyond the limit, or all of them. Not under the StateLock.
void trimQuarantine();
void emptyQuarantine();

std::optional<Held> heldAround(uintptr_t address);

/// A use of the freed block around `address` goes ahead: lets it find the old contents.
void uncover(uintptr_t address);

/// True if `address` lay in a guarded block that was freed, which is now reported and open.
bool springGuard(uintptr_t address);

}  // namespace tensorsan
