#include "runtime/core/copied_layout.h"

#include <algorithm>
#include <array>

#include "runtime/core/contents.h"
#include "runtime/core/state.h"

namespace tensorsan {
namespace {

constinit thread_local std::array<uintptr_t, 4> latelyDescribed{};
constinit thread_local unsigned describedCount = 0;
constinit thread_local View latestCopy;
constinit thread_local uint64_t contentsOfCopy = 0;

}  // namespace

void noteDescribed(uintptr_t data) { latelyDescribed[describedCount++ % latelyDescribed.size()] = data; }

bool wasDescribedLately(uintptr_t source) {
  return std::ranges::find(latelyDescribed, source) != latelyDescribed.end();
}

void noteCopy(uintptr_t destination, uintptr_t source, size_t bytes) {
  if (Bypass::active()) return;
  const Bypass bypass;
  const MemoryFacts facts(source);
  for (const Owner& owner : facts.owners.all()) {
    if (!owner.bounds || !owner.provesLayout || owner.view.data != source || extent(owner.view) != bytes) continue;
    if (!facts.mayRead(owner.view)) continue;
    contentsOfCopy = fingerprint(owner.view);
    latestCopy = owner.view;
    latestCopy.noun = "Mat that was copied there";
    latestCopy.data = destination;
  }
}

void addCopiedLayout(uintptr_t address, MemoryFacts& facts) {
  if (address != latestCopy.data || facts.block->isStorage || !facts.mayRead(latestCopy)) return;
  if (fingerprint(latestCopy) == contentsOfCopy) facts.owners.add({.view = latestCopy});
}

}  // namespace tensorsan
