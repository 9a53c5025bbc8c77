// Address ranges that fault when touched. A tensor whose buffer has died is pointed at one, so that only a real use is
// reported. That use then finds the buffer's bytes there, and the tensor gets its own pointer back.
#pragma once

#include <optional>

#include "runtime/core/dead_view.h"

namespace tensorsan {

/// These four need the StateLock. `slot` is the tensor's pointer, which should still hold `original`. Returns the
/// trap's address, or 0.
uintptr_t setTrap(const DeadView& dead, void** slot, uintptr_t original);

/// The memory is alive again.
void cancelTrap(uintptr_t trap);

/// The tensor has ended. The trap stays for a while, since the program may have kept a pointer into it.
void retireTrap(uintptr_t trap);

/// If `address` lies in a trap, the view that died, but starting at the memory that the address stands for.
std::optional<DeadView> deadViewAt(uintptr_t address);

/// True if `address` lay in a trap, which is now reported, and allows the access.
bool springTrap(uintptr_t address, bool isWrite);

}  // namespace tensorsan
