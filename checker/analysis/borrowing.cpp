// The part of Machine that lays views over outside memory, and notes what that memory holds.
#include <llvm/ADT/STLExtras.h>

#include "checker/analysis/geometry.h"
#include "checker/analysis/machine.h"

namespace tensor_tidy {

View Machine::wrap(Wrap wrap, Borrow borrow) {
  wrap.memory = memory.flatten(wrap.memory);
  wrap.memory.offset = solver.resolve(wrap.memory.offset);
  const Shared<Source>& source = wrap.memory.source;
  View& view = wrap.view;
  view.buffer = wrap.memory.isNull() ? memory.blockBehind(memory.unknown(), nullptr) : wrap.memory.place;
  view.offset = wrap.memory.offset;
  view.lineage = view.wrappedAt = borrow.site = memory.location;
  const bool isStale = source && source->view.borrow && memory.deathOf(view.buffer);
  borrow.origin = isStale ? source->view.borrow->origin : Origin{borrow.site, currentCalls};
  borrow.frame = memory.frame;
  if (source || borrow.owner.empty() || places[view.buffer].storage < Storage::Caller ||
      !memory.nameOf(view.buffer).empty())
    borrow.owner = source ? source->owner : memory.describe(view.buffer);
  borrow.handle = source ? source->handle : PlaceId::None;
  borrow.writes = view.writesWhenKept = memory.edit(view.buffer).writes.all;
  borrow.refills = borrow.writes - memory.edit(view.buffer).writes.byViews;
  borrow.canAppendClone = borrow.canAppendClone && !memory.deathOf(view.buffer);
  // Memory that is seen to be writable may pass through a pointer to const.
  const Place& holder = places[memory.holderOf(places[view.buffer].root)];
  const bool isHeldAsConst = places[view.buffer].initial.isConst || (holder.variable && holder.variable->isConst);
  borrow.isReadOnly = places[view.buffer].isReadOnly || (wrap.memory.wasConst && isHeldAsConst) ||
                      (source && source->view.borrow && source->view.borrow->isReadOnly);
  if (source) {
    view.sharing = source->view.sharing;
    view.truth = source->view.isImage && source->view.truth == Truth::Unknown ? Truth::AllBits : truthIn(source->view);
    if (source->view.borrow) borrow.owner = source->view.borrow->owner;
  }
  const auto isAllBits = [&](PlaceId element) { return memory.peek(element) == Value(Poly(UINT8_MAX)); };
  if (llvm::any_of(memory.partsOf(view.buffer), isAllBits)) view.truth = Truth::AllBits;
  if (!source) memory.edit(view.buffer).writes.whenMask = borrow.writes;
  view.keeper = memory.create({.loan = borrow.site});
  loans_.insert(view.keeper);
  memory.notePointedAt(view.buffer);
  view.borrow = std::move(borrow);
  view = solver.resolve(view);
  emit(wrap);
  handOver(wrap);
  const bool isPixels = source && source->view.isImage && view.shape && !memory.edit(view.buffer).order.isFilledByHand;
  Shape pixels = isPixels ? *solver.resolve(source->view).shape : Shape();
  if (isPixels && !pixels.back().isConstant() && view.shape->size() > 2) pixels.back() = view.shape->back();
  if (isPixels && isContiguous(view) && productOf(*view.shape) == productOf(pixels)) view.storedAs = pixels;
  if (view.isImage) memory.edit(view.buffer).order.copiedFrom = {};
  if (source && source->view.isImage && view.isImage) memory.edit(view.buffer).order.isFilledByHand = true;
  return view;
}

void Machine::handOver(const Wrap& wrap) {
  for (const Release& release : wrap.deleterReleases) {
    const Place& block = places[places[release.pointer.place].root];
    const bool isRaw = block.storage == Storage::Heap && block.allocator != Allocator::Container;
    if (isRaw && memory.cell(block.root).freedByDeleter == 0)
      memory.edit(block.root).freedByDeleter = wrap.view.borrow->site;
  }
}

void Machine::loseOpenLoans() {
  for (const PlaceId loan : loans_) {
    if (memory.find(loan) && !memory.deathOf(loan)) emit(Lost{places[loan].loan});
  }
  for (const PlaceId holder : memory.borrowers) {
    if (memory.find(holder) && !memory.deathOf(holder)) memory.lose(memory.cell(holder).value);
  }
}

void Machine::noteContents(const Pointer& to, const Pointer& from, const Poly& bytes) {
  if (!from.source || to.source || to.isNull() || memory.edit(from.place).order.isFilledByHand) return;
  const View view = solver.resolve(from.source->view);
  const bool isWhole = view.isImage && isContiguous(view) && solver.areEqual(from.offset, view.offset) &&
                       solver.resolve(bytes).dividedBy(productOf(*view.shape)).value_or(0).isPositiveForSizes();
  if (isWhole) memory.edit(to.place).order.copiedFrom = from.source;
}

void Machine::inheritOrder(const View& copy, const View& original) {
  const Cell* cell = memory.find(original.buffer);
  if (cell && cell->order.isFilledByHand) memory.edit(copy.buffer).order.isFilledByHand = true;
}

void Machine::keep(PlaceId element) {
  if (memory.borrowers.empty()) return;
  const auto borrowedViewsIn = [&](PlaceId object) {
    std::vector<PlaceId> found;
    memory.forEachWithin(object, [&](PlaceId place) {
      const Cell* cell = memory.find(place);
      if (cell && viewIn(cell->value) && borrows(cell->value)) found.push_back(place);
    });
    return found;
  };
  for (const PlaceId place : borrowedViewsIn(element)) {
    View view = *viewIn(memory.peek(place));
    view.writesWhenKept = memory.edit(view.buffer).writes.all;
    memory.overwrite(place, view);
    for (const PlaceId sibling : memory.partsOf(places[element].parent)) {
      if (sibling == element) continue;
      for (const PlaceId other : borrowedViewsIn(sibling)) emit(Samples{*viewIn(memory.peek(other)), view});
    }
  }
}

}  // namespace tensor_tidy
