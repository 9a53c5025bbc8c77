#include "runtime/core/memory_facts.h"

#include <algorithm>
#include <string_view>
#include <unordered_map>

#include "runtime/core/asan.h"
#include "runtime/core/container_types.h"
#include "runtime/core/copied_layout.h"
#include "runtime/core/libraries.h"
#include "runtime/core/state.h"
#include "runtime/core/symbols.h"

namespace tensorsan {
namespace {

struct Descriptions {
  std::pmr::unordered_map<uintptr_t, Owner> byBlock{statePool()};
};

void askAsan(uintptr_t address, MemoryFacts& facts) {
  char name[2];
  void* start = nullptr;
  size_t size = 0;
  const std::string_view region =
      __asan_locate_address(reinterpret_cast<void*>(address), name, sizeof name, &start, &size);
  const uintptr_t offset = address - reinterpret_cast<uintptr_t>(start);
  if (region == "stack") facts.place = MemoryFacts::Place::Stack;
  if (region == "global") facts.place = MemoryFacts::Place::Global;
  if (offset >= size) return;
  // A live frame's variable can be told from its neighbours; in frames of uninstrumented code it cannot.
  facts.isDead = region != "global" && isPoisoned(address);
  facts.available = size - offset;
  facts.isExact = true;
}

void locateOffHeap(uintptr_t address, MemoryFacts& facts) {
  facts.frame = frameAround(address);
  if (underAsan()) askAsan(address, facts);
  if (facts.isExact) return;
  if (facts.frame) {
    facts.place = MemoryFacts::Place::Stack;
    facts.available = reinterpret_cast<uintptr_t>(facts.frame->slot) - address;
  } else if (const auto symbol = symbolAround(address)) {
    facts.place = MemoryFacts::Place::Global;
    facts.available = symbol->start + symbol->size - address;
    facts.isExact = true;
  }
}

void addDescription(uintptr_t address, MemoryFacts& facts) {
  const StateLock lock;
  const auto& described = records<Descriptions>().byBlock;
  const auto found = described.find(facts.block->start);
  if (found == described.end()) return;
  const View& view = found->second.view;
  if (address - view.data >= extent(view)) return;
  facts.owners.add(found->second);
  facts.available = view.data + extent(view) - address;
}

}  // namespace

MemoryFacts::MemoryFacts(uintptr_t address) : block(blockAround(address)) {
  if (block) {
    place = Place::Heap;
    available = block->end() - address;
    isExact = true;
    isDead = block->isFreed;
    if (block->start == address && !block->isStorage) contained = containedType(*block);
    if (block->isWatched) addDescription(address, *this);
    if (owners.all().empty()) addCopiedLayout(address, *this);
  } else {
    locateOffHeap(address, *this);
  }
  for (const Library& library : libraries()) {
    if (library.findOwners != nullptr) library.findOwners(address, block ? &*block : nullptr, owners);
  }
}

bool MemoryFacts::mayRead(const View& view) const {
  return place != Place::Unknown && !isDead && extent(view) <= available && !(block && block->isProtected);
}

void describeBlock(const View& view) {
  const auto block = blockAround(view.data);
  // A pool's block holds many buffers, whose ends the runtime cannot see. Alignment adds less than this.
  constexpr uint64_t kSlack = 256;
  if (!block || block->size - extent(view) > kSlack) return;
  const Bypass bypass;
  noteDescribed(view.data);
  const StateLock lock;
  mark(block->start, Mark::Watched);
  records<Descriptions>().byBlock.insert_or_assign(block->start, Owner{.view = view, .bounds = true});
}

void reinterpretBlock(const View& later) {
  const auto block = blockAround(later.data);
  if (!block || !block->isWatched) return;
  const StateLock lock;
  auto& described = records<Descriptions>().byBlock;
  const auto found = described.find(block->start);
  if (found == described.end()) return;
  Owner& owner = found->second;
  if (!areCompatible(later.type, owner.view.type)) owner.provesType = false;
  if (later.rank != owner.view.rank || !std::ranges::equal(later.sizes, owner.view.sizes)) owner.provesLayout = false;
}

bool forgetDescription(uintptr_t blockStart) { return records<Descriptions>().byBlock.erase(blockStart) > 0; }

}  // namespace tensorsan
