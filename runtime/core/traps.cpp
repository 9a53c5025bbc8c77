#include "runtime/core/traps.h"

#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <deque>
#include <map>
#include <utility>

#include "runtime/core/asan.h"
#include "runtime/core/libraries.h"
#include "runtime/core/quarantine.h"
#include "runtime/core/state.h"

namespace tensorsan {
namespace {

struct Trap {
  DeadView dead;
  void** slot = nullptr;  ///< Null once the tensor has ended.
  uintptr_t original = 0, start = 0;
  size_t size = 0;
  bool wasSprung = false;
  size_t openBytes = 0;

  /// Up to the end of the view.
  size_t bytesInUse() const { return dead.view.data - original + extent(dead.view); }

  /// One store, which an operation that is running on another thread either sees or does not. It fails if the library
  /// has given the tensor other memory since.
  void repoint(uintptr_t from, uintptr_t to) const {
    void* expected = reinterpret_cast<void*>(from);
    if (slot != nullptr) std::atomic_ref(*slot).compare_exchange_strong(expected, reinterpret_cast<void*>(to));
  }
};

struct Traps {
  static constexpr size_t kMaxRetired = 256;

  std::pmr::map<uintptr_t, Trap> byStart{statePool()};
  std::pmr::deque<uintptr_t> retired{statePool()};
};

Trap* trapAround(uintptr_t address) {
  auto& traps = records<Traps>().byStart;
  const auto after = traps.upper_bound(address);
  if (after == traps.begin()) return nullptr;
  Trap& trap = std::prev(after)->second;
  return address - trap.start < trap.size ? &trap : nullptr;
}

/// Takes over the oldest retired trap if it fits. A loop that frees each buffer just before its tensor would otherwise
/// make two system calls a turn.
uintptr_t takeRange(size_t size) {
  Traps& traps = records<Traps>();
  while (traps.retired.size() >= Traps::kMaxRetired) {
    const auto oldest = traps.byStart.find(traps.retired.front());
    traps.retired.pop_front();
    if (oldest->second.size == size && !oldest->second.wasSprung) return oldest->first;
    unmapPages(reinterpret_cast<void*>(oldest->first), oldest->second.size);
    traps.byStart.erase(oldest);
  }
  return reinterpret_cast<uintptr_t>(mapPages(size, PROT_NONE));
}

/// Shows the dead memory's bytes to the code that has the trap's address already. They appear all at once, since other
/// threads may be reading too. What cannot be read stays a fault.
void open(Trap& trap) {
  uncover(trap.dead.view.data);
  const size_t size = wholePages(trap.bytesInUse());
  auto* copy = static_cast<char*>(mapPages(size, PROT_READ | PROT_WRITE));
  if (copy == nullptr) return;
  const size_t filled = wholePages(copyReadable(copy, trap.original, trap.bytesInUse()));
  protectPages(reinterpret_cast<uintptr_t>(copy), filled, PROT_READ);
  if (filled != 0 && syscall(SYS_mremap, copy, filled, filled, MREMAP_MAYMOVE | MREMAP_FIXED, trap.start) != -1) {
    trap.openBytes = filled;
  }
  unmapPages(copy + trap.openBytes, size - trap.openBytes);
}

/// A pool's worker gives way to the thread that called the operation, whose stack the user wants to see.
void giveWayToCaller() {
  const Stack* stack = captureStack();
  if (stack != nullptr && std::none_of(stack->frames.begin(), stack->frames.begin() + stack->depth,
                                       [](uintptr_t frame) { return isUserCode(reinterpret_cast<void*>(frame)); })) {
    usleep(100'000);
  }
}

}  // namespace

uintptr_t setTrap(const DeadView& dead, void** slot, uintptr_t original) {
  Trap trap{.dead = dead, .slot = slot, .original = original};
  trap.size = std::bit_ceil(std::max(trap.bytesInUse(), kPageSize));
  trap.start = takeRange(trap.size);
  if (trap.start == 0) return 0;
  records<Traps>().byStart.insert_or_assign(trap.start, trap);
  trap.repoint(original, trap.start);
  return trap.start;
}

void cancelTrap(uintptr_t trap) {
  const Trap& cancelled = *trapAround(trap);
  cancelled.repoint(trap, cancelled.original);
  retireTrap(trap);
}

void retireTrap(uintptr_t trap) {
  trapAround(trap)->slot = nullptr;
  records<Traps>().retired.push_back(trap);
}

std::optional<DeadView> deadViewAt(uintptr_t address) {
  const Trap* trap = trapAround(address);
  if (trap == nullptr) return std::nullopt;
  DeadView dead = trap->dead;
  dead.view.data = trap->original + (address - trap->start);
  return dead;
}

bool springTrap(uintptr_t address, bool isWrite) {
  bool isFirst = false, isAllowed = false;
  {
    const StateLock lock;
    const Trap* trap = trapAround(address);
    if (trap == nullptr) return false;
    isFirst = !trap->wasSprung;
  }
  const Bypass bypass;
  if (isFirst) giveWayToCaller();
  DeadView dead;
  {
    const StateLock lock;
    Trap* trap = trapAround(address);
    if (trap == nullptr) return false;
    dead = trap->dead;
    isFirst = !std::exchange(trap->wasSprung, true);
    if (isFirst) open(*trap);
    isAllowed = address - trap->start < trap->openBytes;
    if (isWrite) {
      // The writer cannot be told of another address, and the tensor must go on to show what was written.
      isAllowed = isAllowed && protectPages(trap->start, trap->openBytes, PROT_READ | PROT_WRITE);
      trap->repoint(trap->original, trap->start);
    } else if (isFirst && !underAsan()) {
      // AddressSanitizer would end the process at the next copy of the freed bytes.
      trap->repoint(trap->start, trap->original);
    }
  }
  if (isFirst) reportUse(dead);
  return isAllowed;
}

}  // namespace tensorsan
