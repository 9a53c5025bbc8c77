#include "runtime/core/borrows.h"

#include <algorithm>
#include <atomic>
#include <list>
#include <map>
#include <ranges>
#include <unordered_map>
#include <utility>

#include "runtime/core/asan.h"
#include "runtime/core/contents.h"
#include "runtime/core/release.h"
#include "runtime/core/reshapes.h"
#include "runtime/core/session.h"
#include "runtime/core/state.h"
#include "runtime/core/traps.h"
#include "runtime/core/wording.h"

namespace tensorsan {
namespace {

struct Borrow;
using AddressIndex = std::pmr::multimap<uintptr_t, Borrow*>;
using ScopeList = std::pmr::list<Borrow*>;

struct Borrow {
  View view;
  void** slot = nullptr;
  uintptr_t original = 0;  ///< What the slot held.
  const Stack* borrowed = nullptr;
  uint64_t contents = 0;  ///< A fingerprint of the memory when it was borrowed, or 0.
  bool followsRefill = false;

  std::optional<AddressIndex::iterator> alive, unmapped;
  std::optional<ScopeList::iterator> scoped;
  std::optional<FrameMark> frame;

  Death death = Death::Freed;
  const Stack* died = nullptr;
  uintptr_t trap = 0;
  ScopeList* scopes = nullptr;
};

struct Borrows {
  std::pmr::unordered_map<const void*, Borrow> byHandle{statePool()};
  AddressIndex alive{statePool()}, unmapped{statePool()};
};

constinit std::atomic<size_t> refilledCount = 0, unmappedCount = 0;

/// This thread's borrows of its own local variables. Other threads may end them, under the StateLock.
constinit thread_local ScopeList* threadScopes = nullptr;

void unlink(Borrow& borrow) {
  if (borrow.alive) records<Borrows>().alive.erase(*borrow.alive);
  if (borrow.scoped) borrow.scopes->erase(*borrow.scoped);
  if (borrow.unmapped) {
    records<Borrows>().unmapped.erase(*borrow.unmapped);
    --unmappedCount;
  }
  borrow.alive.reset();
  borrow.unmapped.reset();
  borrow.scoped.reset();
}

DeadView deadViewOf(const Borrow& borrow) { return {borrow.view, borrow.death, borrow.borrowed, borrow.died}; }

void kill(Borrow& borrow, Death death, const Stack* where) {
  unlink(borrow);
  borrow.death = death;
  borrow.died = where;
  if (borrow.slot != nullptr) borrow.trap = setTrap(deadViewOf(borrow), borrow.slot, borrow.original);
  if (death != Death::Unmapped) return;
  borrow.unmapped = records<Borrows>().unmapped.emplace(borrow.view.data, &borrow);
  ++unmappedCount;
}

/// For a tensor over the pointer of one that dangles already. False if it is not one.
bool inheritDeath(Borrow& borrow) {
  const auto earlier = borrow.slot != nullptr ? deadViewAt(borrow.view.data) : std::nullopt;
  if (!earlier) return false;
  borrow.original += earlier->view.data - borrow.view.data;
  borrow.view.data = earlier->view.data;
  *borrow.slot = reinterpret_cast<void*>(borrow.original);
  kill(borrow, earlier->death, earlier->died);
  return true;
}

/// A thread's local variables die with it.
void endThread(void* /*unused*/) {
  const StateLock lock;
  while (!threadScopes->empty()) kill(*threadScopes->front(), Death::LeftScope, nullptr);
  std::pmr::polymorphic_allocator<>(statePool()).delete_object(std::exchange(threadScopes, nullptr));
  mayHaveScopes = false;
}

/// Without the StateLock, as it may allocate.
void prepareScopes() {
  if (threadScopes != nullptr) return;
  atThreadExit<endThread>();
  const StateLock lock;
  threadScopes = std::pmr::polymorphic_allocator<>(statePool()).new_object<ScopeList>();
}

void addToScopes(Borrow& borrow, const std::optional<FrameMark>& frame, ScopeList* scopes) {
  borrow.frame = frame;
  borrow.scopes = scopes;
  borrow.scoped = scopes->insert(scopes->begin(), &borrow);
}

void end(const void* handle) {
  Borrows& all = records<Borrows>();
  const auto found = all.byHandle.find(handle);
  if (found == all.byHandle.end()) return;
  Borrow& borrow = found->second;
  unlink(borrow);
  if (borrow.followsRefill) --refilledCount;
  if (borrow.trap != 0) retireTrap(borrow.trap);
  all.byHandle.erase(found);
}

void watch(const BorrowRequest& request, const MemoryFacts& facts, const Stack* stack) {
  const View& view = request.view;
  const bool isLocal = facts.place == MemoryFacts::Place::Stack && (facts.frame || isOnFakeStack(view.data));
  if (isLocal) prepareScopes();
  // Nothing records whether the program has protected a global's pages.
  const bool isGlobal = facts.place == MemoryFacts::Place::Global;
  const uint64_t contents = request.slot != nullptr && !isGlobal && facts.mayRead(view) ? fingerprint(view) : 0;

  const StateLock lock;
  if (!mark(reinterpret_cast<uintptr_t>(request.handle), Mark::Watched)) return;
  end(request.handle);
  Borrows& all = records<Borrows>();
  Borrow& borrow = all.byHandle[request.handle];
  borrow.view = view;
  borrow.slot = request.slot;
  borrow.original = request.slot != nullptr ? reinterpret_cast<uintptr_t>(*request.slot) : 0;
  borrow.borrowed = stack;
  borrow.contents = contents;
  if (facts.isDead) return kill(borrow, Death::Earlier, nullptr);
  if (facts.place == MemoryFacts::Place::Unknown && inheritDeath(borrow)) return;

  if (facts.block) mark(facts.block->start, Mark::Watched);
  if (facts.place == MemoryFacts::Place::Unknown) watchMapping(view.data);
  const auto entry = all.alive.emplace(view.data, &borrow);
  borrow.alive = entry;
  if (entry != all.alive.begin()) {
    const Borrow& previous = *std::prev(entry)->second;
    borrow.followsRefill = previous.view.data == view.data && (previous.contents != contents || previous.followsRefill);
    if (borrow.followsRefill) ++refilledCount;
  }
  if (isLocal) {
    addToScopes(borrow, facts.frame, threadScopes);
    mayHaveScopes = true;
  }
}

/// In each sweep. Taking turns keeps an operation's cost the same however many there are. The newest are first in line.
constexpr size_t kPerSweep = 64;

bool hasScopeBelowThisFrame() {
  const StateLock lock;
  return std::ranges::any_of(*threadScopes | std::views::take(kPerSweep),
                             [](const Borrow* borrow) { return borrow->frame && borrow->frame->isBelowThisFrame(); });
}

/// A copy, to report from without the lock.
template <typename Find>
std::optional<Borrow> snapshot(const Find& find) {
  const StateLock lock;
  const Borrow* borrow = find();
  return borrow != nullptr ? std::optional(*borrow) : std::nullopt;
}

Borrow* findByHandle(const void* handle) {
  auto& all = records<Borrows>().byHandle;
  const auto found = all.find(handle);
  return found != all.end() ? &found->second : nullptr;
}

}  // namespace

const Stack* borrow(const BorrowRequest& request) {
  const View& view = request.view;
  if (Bypass::active() || extent(view) == 0) return nullptr;
  const Bypass bypass;
  markWatched();
  const TitledStack here{"borrowed", captureStack()};
  const MemoryFacts facts(view.data);
  counters().borrows.fetch_add(1, std::memory_order_relaxed);
  if (facts.available == 0) counters().borrowsOfUnknownExtent.fetch_add(1, std::memory_order_relaxed);

  if (request.byUser && !knowsType(view, facts, request.pointer))
    counters().borrowsOfUnknownType.fetch_add(1, std::memory_order_relaxed);

  // One fault gets one report, which names the deepest cause.
  if (!request.byUser) {
    if (view.data != 0) checkBounds(view, facts, here);
  } else if (checkType(view, facts, {.pointer = request.pointer}, here) && checkBounds(view, facts, here) &&
             checkLayout(view, facts, {}, here) && request.mustBeAligned) {
    checkAlignment(view, here);
    noteWrappedPicture(view, facts);
  }

  if (request.handle != nullptr) {
    watch(request, facts, here.stack);
  } else if (facts.block) {
    watchHeader(*facts.block, here.stack);
  }
  return here.stack;
}

void shareBorrow(const void* handle, const void* copy) {
  const Bypass bypass;
  const StateLock lock;
  end(copy);
  const Borrow* from = findByHandle(handle);
  if (from == nullptr) return;
  Borrow& to = records<Borrows>().byHandle[copy];
  to.view = from->view;
  to.borrowed = from->borrowed;
  if (!from->alive) return kill(to, from->death, from->died);
  to.alive = records<Borrows>().alive.emplace(to.view.data, &to);
  if (from->scoped) addToScopes(to, from->frame, from->scopes);
}

void reviveBorrowsIn(uintptr_t begin, uintptr_t end) {
  if (unmappedCount == 0) return;
  const StateLock lock;
  Borrows& all = records<Borrows>();
  for (auto entry = all.unmapped.lower_bound(begin); entry != all.unmapped.end() && entry->first < end;) {
    Borrow& borrow = *(entry++)->second;
    unlink(borrow);
    if (borrow.trap != 0) cancelTrap(std::exchange(borrow.trap, 0));
    borrow.alive = all.alive.emplace(borrow.view.data, &borrow);
  }
}

void endBorrow(const void* handle) {
  const StateLock lock;
  end(handle);
}

bool checkUse(const void* handle) {
  if (Bypass::active()) return false;
  sweepScopes();
  const auto borrow = snapshot([&] {
    Borrow* found = findByHandle(handle);
    return found != nullptr && !found->alive ? found : nullptr;
  });
  if (borrow) reportUse(deadViewOf(*borrow));
  return borrow.has_value();
}

bool hasRefilledBorrows() { return refilledCount.load(std::memory_order_relaxed) > 0; }

void checkSamples(std::span<const Sample> samples) {
  const auto stale = snapshot([&]() -> const Borrow* {
    std::pmr::unordered_map<uintptr_t, const Borrow*> firstAt(statePool());
    for (const auto& [handle, data] : samples) {
      const Borrow* borrow = findByHandle(handle);
      if (borrow == nullptr || !borrow->alive || borrow->contents == 0) continue;
      const Borrow* first = firstAt.try_emplace(data, borrow).first->second;
      if (first->contents != borrow->contents && extent(first->view) == extent(borrow->view)) return first;
    }
    return nullptr;
  });
  if (!stale) return;
  report({kind::kOverwrittenBuffer,
          spell(stale->view) + " is combined with another that borrows the same buffer, which was refilled between the "
                               "two borrows: both now hold the later values",
          "clone() each sample before the buffer is refilled",
          {{"used", captureStack()}, {"borrowed", stale->borrowed}}});
}

void sweepOpenScopes() {
  if (Bypass::active()) return;
  // A coroutine's stack says nothing about the thread's frames.
  const bool onOwnStack = isOnThisStack(reinterpret_cast<uintptr_t>(__builtin_frame_address(0)));
  // Unwinding is slow, and needs the loader.
  const uintptr_t root = onOwnStack && hasScopeBelowThisFrame() ? stackRoot() : 0;
  const StateLock lock;
  for (size_t turns = std::min(threadScopes->size(), kPerSweep); turns > 0; --turns) {
    Borrow& borrow = *threadScopes->front();
    if (isPoisoned(borrow.view.data) || (onOwnStack && borrow.frame && borrow.frame->hasReturned(root))) {
      kill(borrow, Death::LeftScope, nullptr);
    } else {
      threadScopes->splice(threadScopes->end(), *threadScopes, threadScopes->begin());
    }
  }
  mayHaveScopes = !threadScopes->empty();
}

void checkProtectedWrite(uintptr_t address) {
  const auto borrow = snapshot([&]() -> const Borrow* {
    const AddressIndex& alive = records<Borrows>().alive;
    const auto covers = [&](const auto& entry) { return address - entry.first < extent(entry.second->view); };
    const auto found = std::find_if(std::reverse_iterator(alive.upper_bound(address)), alive.rend(), covers);
    return found != alive.rend() ? found->second : nullptr;
  });
  if (!borrow) return;
  report({kind::kReadonlyWrite,
          spell(borrow->view) + " is written, but borrows read-only memory",
          "use the operation that returns a new tensor, or clone() first",
          {{"written", captureStack()}, {"borrowed", borrow->borrowed}}});
}

bool hasBorrowsIn(uintptr_t begin, uintptr_t end) {
  const AddressIndex& alive = records<Borrows>().alive;
  const auto first = alive.lower_bound(begin);
  return first != alive.end() && first->first < end;
}

void killBorrowsIn(uintptr_t begin, uintptr_t end, Death death, const Stack* where) {
  AddressIndex& alive = records<Borrows>().alive;
  for (auto entry = alive.lower_bound(begin); entry != alive.end() && entry->first < end;) {
    Borrow& borrow = *(entry++)->second;
    // What is left of a mapping may still be read through a slice.
    if (death != Death::Unmapped || borrow.view.data + extent(borrow.view) <= end) kill(borrow, death, where);
  }
}

}  // namespace tensorsan
