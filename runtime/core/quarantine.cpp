#include "runtime/core/quarantine.h"

#include <sys/mman.h>

#include <deque>
#include <map>
#include <utility>

#include "runtime/core/margins.h"
#include "runtime/core/recent_frees.h"
#include "runtime/core/report.h"
#include "runtime/core/state.h"

namespace tensorsan {
namespace {

struct Quarantine {
  static constexpr size_t kMaxBytes = size_t{32} << 20, kMaxBlocks = 1024;

  std::pmr::map<uintptr_t, Held> byAllocation{statePool()};
  std::pmr::deque<uintptr_t> order{statePool()};
  size_t bytes = 0;

  /// The newest block stays, whatever its size, unless it is huge.
  bool isOverfull() const { return order.size() > kMaxBlocks || bytes > (order.size() > 1 ? 1 : 16) * kMaxBytes; }
};

uintptr_t firstByteOf(const Block& block) { return reinterpret_cast<uintptr_t>(allocationOf(block)); }
size_t allocatedBytesOf(const Block& block) {
  return block.isPadded ? block.lead + paddedSize(block.size, block.isGuarded) : block.size;
}

void setClosed(Held& held, bool isClosed) {
  if (std::exchange(held.isClosed, isClosed) == isClosed) return;
  protectPages(firstByteOf(held.block), allocatedBytesOf(held.block), isClosed ? PROT_NONE : PROT_READ | PROT_WRITE);
}

Held* findHeld(uintptr_t address) {
  auto& all = records<Quarantine>().byAllocation;
  const auto after = all.upper_bound(address);
  if (after == all.begin()) return nullptr;
  auto& [first, held] = *std::prev(after);
  // The allocator may have reused an address that was not held back.
  const bool isStillDead = held.finish != nullptr || !blockAround(address);
  return address - first < allocatedBytesOf(held.block) && isStillDead ? &held : nullptr;
}

void evict(bool all) {
  for (;;) {
    Held oldest;
    {
      const StateLock lock;
      Quarantine& quarantine = records<Quarantine>();
      if (all ? quarantine.order.empty() : !quarantine.isOverfull()) return;
      const auto node = quarantine.byAllocation.extract(quarantine.order.front());
      quarantine.order.pop_front();
      if (node.empty()) continue;
      oldest = node.mapped();
      quarantine.bytes -= allocatedBytesOf(oldest.block);
      setClosed(oldest, false);
    }
    if (oldest.finish != nullptr && forgetIfFreed(oldest.block.start)) oldest.finish(allocationOf(oldest.block));
  }
}

}  // namespace

void hold(Held held) {
  if (held.finish != nullptr) markHeld(held.block);
  setClosed(held, held.block.isGuarded);
  Quarantine& quarantine = records<Quarantine>();
  Held& entry = quarantine.byAllocation[firstByteOf(held.block)];
  quarantine.bytes += allocatedBytesOf(held.block) - allocatedBytesOf(entry.block);
  entry = held;
  quarantine.order.push_back(firstByteOf(held.block));
}

void trimQuarantine() { evict(false); }
void emptyQuarantine() { evict(true); }

std::optional<Held> heldAround(uintptr_t address) {
  const StateLock lock;
  const Held* held = findHeld(address);
  return held != nullptr ? std::optional(*held) : std::nullopt;
}

void uncover(uintptr_t address) {
  const StateLock lock;
  if (Held* held = findHeld(address)) setClosed(*held, false);
  if (const auto block = blockAround(address)) restoreContents(*block);
}

bool springGuard(uintptr_t address) {
  std::optional<Held> held;
  {
    const StateLock lock;
    held = heldAround(address);
    if (!held || !held->block.isGuarded) return false;
    uncover(held->block.start);
  }
  // Another thread came first, or a kernel that loads whole vectors has read on from the block before.
  if (!held->isClosed || address < held->block.start) return true;
  const Bypass bypass;
  report({kind::kDanglingBuffer,
          "a pointer to a tensor's elements is used after the tensor freed them",
          "keep the tensor in a variable for as long as its pointer or accessor is used",
          {{"used", captureStack()}, {"freed", held->freed}}});
  return true;
}

}  // namespace tensorsan
