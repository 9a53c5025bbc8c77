#include "runtime/core/recent_frees.h"

#include <dlfcn.h>
#include <sys/auxv.h>

#include <algorithm>
#include <array>
#include <atomic>

#include "runtime/core/asan.h"
#include "runtime/core/hook.h"
#include "runtime/core/margins.h"
#include "runtime/core/state.h"

namespace tensorsan {
namespace {

struct RecentFrees {
  /// More would push a network's activations out of the processor's cache.
  static constexpr size_t kMaxBytes = size_t{128} << 10;

  struct Entry {
    uintptr_t start;
    size_t size;
    void (*finish)(void*);
  };
  std::array<Entry, 16> entries;
  size_t first, count, bytes;
  bool isOpen, hasEnded;

  void releaseOldest() {
    const Entry oldest = entries[first++ % entries.size()];
    --count;
    bytes -= oldest.size;
    // After a double free the allocator has it already.
    if (const auto block = forgetIfFreed(oldest.start)) oldest.finish(allocationOf(*block));
  }
};

constinit thread_local RecentFrees heldBuffers{}, heldObjects{};
constinit std::atomic<int> objectsLeft = 0;

class ModuleRange {
 public:
  void setAround(void* address) {
    dl_find_object module;
    if (_dl_find_object(address, &module) != 0) return;
    start_ = reinterpret_cast<uintptr_t>(module.dlfo_map_start);
    end_ = reinterpret_cast<uintptr_t>(module.dlfo_map_end);
  }
  bool contains(uintptr_t address) const { return address < end_ && address >= start_; }

 private:
  std::atomic<uintptr_t> start_ = 0, end_ = 0;
};

constinit ModuleRange programCode, standardLibraryCode;

void closeRecentFrees(void* /*unused*/) {
  heldBuffers.hasEnded = heldObjects.hasEnded = true;
  releaseRecentFrees();
}

/// Doing this twice changes nothing.
void scramble(const Block& block) {
  constexpr size_t kSpoiled = 16;
  for (char& byte : std::span(reinterpret_cast<char*>(block.start), std::min(block.size, kSpoiled))) byte ^= 0x5a;
  mark(block.start, Mark::Spoiled, !block.isSpoiled);
}

}  // namespace

void startHoldingFrees() {
  programCode.setAround(reinterpret_cast<void*>(getauxval(AT_ENTRY)));
  // Strings and streams allocate in there.
  standardLibraryCode.setAround(findNext("_ZSt9terminatev"));
}

bool isLikelyBuffer(const Block& block) {
  return block.isStorage || programCode.contains(block.site) || standardLibraryCode.contains(block.site);
}

void startHoldingObjects() { objectsLeft = 4096; }

bool isWorthHolding(const Block& block) {
  return isLikelyBuffer(block) || (objectsLeft > 0 && mayBeTensorObject(block.size, block.allocator));
}

[[gnu::noinline]] bool holdBriefly(const Block& block, void (*finish)(void*)) {
  const bool isObject = !block.isWatched && !isLikelyBuffer(block);
  if (isObject) --objectsLeft;
  RecentFrees& frees = isObject ? heldObjects : heldBuffers;
  if (finish == nullptr || block.size > RecentFrees::kMaxBytes || frees.hasEnded) return false;
  if (!frees.isOpen) {
    frees.isOpen = true;
    atThreadExit<closeRecentFrees>();
  }
  while (frees.count == frees.entries.size() || frees.bytes + block.size > RecentFrees::kMaxBytes)
    frees.releaseOldest();
  markHeld(block);
  frees.entries[(frees.first + frees.count++) % frees.entries.size()] = {block.start, block.size, finish};
  frees.bytes += block.size;
  return true;
}

void releaseRecentFrees() {
  for (RecentFrees* frees : {&heldBuffers, &heldObjects}) {
    while (frees->count > 0) frees->releaseOldest();
  }
}

void markHeld(const Block& block) {
  mark(block.start, Mark::Freed);
  if (!block.isProtected) scramble(block);
}

void restoreContents(const Block& block) {
  if (block.isSpoiled) scramble(block);
}

bool isKnownDead(uintptr_t address) {
  const auto block = blockAt(address);
  return block ? block->isFreed : isPoisoned(address);
}

bool isInHeldObject(uintptr_t address) {
  for (size_t i = 0; i < heldObjects.count; ++i) {
    const auto& entry = heldObjects.entries[(heldObjects.first + i) % heldObjects.entries.size()];
    if (address - entry.start < entry.size) return true;
  }
  return false;
}

}  // namespace tensorsan
