#include "runtime/core/release.h"

#include <atomic>
#include <unordered_map>
#include <utility>

#include "runtime/core/asan.h"
#include "runtime/core/hook.h"
#include "runtime/core/margins.h"
#include "runtime/core/quarantine.h"
#include "runtime/core/recent_frees.h"
#include "runtime/core/state.h"

namespace tensorsan {
namespace {

struct Headers {
  std::pmr::unordered_map<uintptr_t, const Stack*> byLiveBlock{statePool()};
};

constinit std::atomic<bool> holdsHeaders = false;
constinit std::atomic<uintptr_t> lowestMapped = UINTPTR_MAX, highestMapped = 0;

const char* spell(Allocator allocator, bool isRelease) {
  if (allocator == Allocator::New) return isRelease ? "delete" : "new";
  if (allocator == Allocator::NewArray) return isRelease ? "delete[]" : "new[]";
  return isRelease ? "free" : "malloc";
}

/// For a pointer at which no live block starts. False after a report.
bool checkStrayPointer(uintptr_t address, const DeleterScope& scope) {
  captureStack();
  const MemoryFacts facts(address);
  if (facts.place == MemoryFacts::Place::Unknown) return true;
  return !scope.reportBad("the deleter frees " + std::string(facts.block ? "a pointer into " : "") +
                          spellMemory(facts) + ", which is not the tensor's to free");
}

bool reportSecondFree(const Held& held, const DeleterScope* scope) {
  return report({kind::kBadDeleter,
                 scope != nullptr ? "the deleter frees memory that another owner has freed already"
                                  : "memory is freed that a tensor's deleter has freed already",
                 "give the memory one owner: let the deleter keep that owner alive instead of freeing the pointer",
                 {{"freed again", captureStack()},
                  {"borrowed", scope != nullptr ? scope->borrowed() : held.deleter},
                  {"first freed", held.freed}}});
}

enum class Interest { None, WasBuffer, MayBeUsed };

/// Drops every record of the block, and quarantines it if something may still point at it.
Interest retire(const Block& block, const Release& release, const DeleterScope* scope) {
  Held held{.block = block, .finish = release.finish, .death = release.death};
  if (scope != nullptr) held.deleter = scope->borrowed();
  {
    const StateLock lock;
    endBorrow(release.pointer);
    const bool wasBuffer = forgetDescription(block.start) || isLikelyBuffer(block);
    const auto header = records<Headers>().byLiveBlock.extract(block.start);
    if (!header.empty()) held.header = header.mapped();
    if (header.empty() && scope == nullptr && !block.isGuarded && !hasBorrowsIn(block.start, block.end())) {
      return wasBuffer ? Interest::WasBuffer : Interest::None;
    }
  }
  held.freed = captureStack();
  const StateLock lock;
  killBorrowsIn(block.start, block.end(), release.death, held.freed);
  hold(held);
  if (held.header != nullptr) holdsHeaders = true;
  return Interest::MayBeUsed;
}

/// A program that replaces some forms of operator new or delete mixes the families by itself.
bool usesOwnOperators() { return !isHooked("_Znwm"); }

void* releaseAgain(const Release& release, const Held& held, const DeleterScope* scope) {
  if ((scope != nullptr || held.deleter != nullptr) && reportSecondFree(held, scope)) return nullptr;
  // With no report to fail the run, the allocator has the last word.
  const auto address = reinterpret_cast<uintptr_t>(release.pointer);
  uncover(address);
  const auto block = forgetIfFreed(address);
  if (!block || release.finish == nullptr) return release.pointer;
  release.finish(allocationOf(*block));
  return allocationOf(*block);
}

[[gnu::noinline]] void* releaseWatched(const Release& release, const DeleterScope* scope) {
  const Bypass bypass;
  const auto address = reinterpret_cast<uintptr_t>(release.pointer);
  // The frees that follow from this one are the allocator's or the runtime's, not the deleter's.
  const DeleterScope outside(nullptr, nullptr);

  const auto block = blockAt(address);
  if (!block || block->isFreed) {
    const auto held = heldAround(address);
    if (held || block) return releaseAgain(release, held.value_or(Held()), scope);
    return scope == nullptr || checkStrayPointer(address, *scope) ? release.pointer : nullptr;
  }
  if (block->isPadded) checkMargins(*block);
  if (scope != nullptr && block->allocator != release.family && block->allocator != Allocator::Unknown &&
      !usesOwnOperators()) {
    scope->reportBad(std::string("the deleter calls ") + spell(release.family, true) + " on memory from " +
                     spell(block->allocator, false));
  }
  const Interest interest = retire(*block, release, scope);
  const bool isHeld = interest == Interest::MayBeUsed
                          ? release.finish != nullptr
                          : interest == Interest::WasBuffer && holdBriefly(*block, release.finish);
  if (!isHeld) forgetBlock(address);
  if (interest == Interest::MayBeUsed) trimQuarantine();
  return isHeld ? nullptr : allocationOf(*block);
}

}  // namespace

DeleterScope::DeleterScope(const void* data, const Stack* borrowed)
    : data_(data), borrowed_(borrowed), outer_(std::exchange(current_, this)) {}

DeleterScope::~DeleterScope() { current_ = outer_; }

bool DeleterScope::reportBad(const std::string& problem) const {
  return report({kind::kBadDeleter,
                 problem,
                 "release the memory the way it was allocated, or let the deleter hold the owner and free nothing",
                 {{"freed", captureStack()}, {"borrowed", borrowed_}}});
}

[[gnu::flatten]] void* release(const Release& release) {
  if (release.pointer == nullptr) return nullptr;
  const DeleterScope* scope = DeleterScope::of(release.pointer);
  if (scope != nullptr) return releaseWatched(release, scope);
  const auto block = forgetOrKeep(release.pointer, isWorthHolding);
  if (!block) return release.pointer;
  if (block->isWatched || block->isFreed) return releaseWatched(release, nullptr);
  if (block->isPadded) checkMargins(*block);
  if (isWorthHolding(*block) && holdBriefly(*block, release.finish)) return nullptr;
  forgetBlock(block->start);
  return allocationOf(*block);
}

void releaseHeldBlocks() {
  const Bypass bypass;
  releaseRecentFrees();
  emptyQuarantine();
}

void watchMapping(uintptr_t address) {
  if (address < lowestMapped) lowestMapped = address;
  if (address > highestMapped) highestMapped = address;
}

void releaseMapping(uintptr_t begin, uintptr_t end) {
  // Allocators unmap while they hold their own locks, so they should not wait for ours.
  if (end <= lowestMapped || begin > highestMapped) return;
  {
    const StateLock lock;
    if (!hasBorrowsIn(begin, end)) return;
  }
  const Bypass bypass;
  const Stack* where = captureStack();
  const StateLock lock;
  killBorrowsIn(begin, end, Death::Unmapped, where);
}

void watchHeader(const Block& block, const Stack* borrowed) {
  if (block.isFreed) {
    holdsHeaders = true;
    return;
  }
  const StateLock lock;
  mark(block.start, Mark::Watched);
  records<Headers>().byLiveBlock[block.start] = borrowed;
}

bool mayHaveDeadHeaders() { return underAsan() || holdsHeaders.load(std::memory_order_relaxed); }

void checkHeaderUse(const View& view) {
  if (Bypass::active() || extent(view) == 0 || (underAsan() && !isPoisoned(view.data))) return;
  const Bypass bypass;
  if (const auto held = heldAround(view.data)) {
    reportUse({view, held->death, held->header, held->freed});
  } else if (const auto block = blockAround(view.data); block ? block->isFreed : underAsan()) {
    const bool isLocal = MemoryFacts(view.data).place == MemoryFacts::Place::Stack;
    reportUse({view, isLocal ? Death::LeftScope : Death::Freed});
  }
}

}  // namespace tensorsan
