// Keeps each thread's last few freed buffers from the allocator, so that borrowing a pointer that already dangles is
// recognised as such. Takes no lock and records no stack.
#pragma once

#include "runtime/core/block_table.h"

namespace tensorsan {

/// Until this is called nothing is held, so the shells and compilers of a run are left alone.
void startHoldingFrees();

/// Whether the executable or the C++ library allocated the block, or a library did for a tensor's elements.
bool isLikelyBuffer(const Block& block);

/// The next few thousand blocks that may be tensor objects are held too, since sizes() points into those.
void startHoldingObjects();

/// Whether it is a likely buffer, or one of those.
bool isWorthHolding(const Block& block);

/// False if the caller must give the block back itself. Otherwise `finish` is called later.
bool holdBriefly(const Block& block, void (*finish)(void*));

/// Gives this thread's blocks back now.
void releaseRecentFrees();

/// Marks a held block. Its first bytes are spoiled, as an allocator would, so that holding it hides no symptom.
void markHeld(const Block& block);

/// Undoes that spoiling.
void restoreContents(const Block& block);

/// Whether the address is known to lie in freed memory. Without AddressSanitizer it must be a block's start.
bool isKnownDead(uintptr_t address);

/// Whether it lies anywhere in a tensor object that this thread holds.
bool isInHeldObject(uintptr_t address);

}  // namespace tensorsan
