// The part of Memory that counts owners and ends lifetimes.
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

#include "checker/analysis/memory.h"

namespace tensor_tidy {
namespace {

constexpr int kMaxHolders = 16;

}  // namespace

PlaceId ownedBy(const Value& value) {
  if (const View* view = viewIn(value)) return view->keeper;
  if (const auto* sequence = std::get_if<Sequence>(&value)) return sequence->buffer;
  const auto* pointer = std::get_if<Pointer>(&value);
  return pointer && pointer->owns ? pointer->place : PlaceId::None;
}

bool borrows(const Value& value) {
  if (const View* view = viewIn(value)) return view->borrow.has_value();
  if (const auto* span = std::get_if<Span>(&value)) return span->site != 0 || span->data.source;
  const auto* pointer = std::get_if<Pointer>(&value);
  return pointer && pointer->source;
}

void Memory::release(const Value& value, Death::Cause cause) {
  const PlaceId owned = ownedBy(value);
  if (owned == PlaceId::None) return;
  Owners& owners = edit(owned).owners;
  if (owners.count == 0) return;
  if (--owners.count > 0) return;
  if (!owners.hasEscaped()) return destroy(owned, cause);
  const llvm::SaveAndRestore because(symbols_.reasons.current, owners.escape);
  abandon(owned);
}

void Memory::lose(const Value& value) const {
  const View* view = viewIn(value);
  const auto* span = std::get_if<Span>(&value);
  const Pointer* pointer = span ? &span->data : std::get_if<Pointer>(&value);
  if (pointer && pointer->source) {
    onLost(pointer->source->site, true);
    view = &pointer->source->view;
  }
  if (view && view->borrow) onLost(view->borrow->site, false);
}

void Memory::drop(const Value& value) {
  lose(value);
  escape(ownedBy(value));
  release(value, Death::Cause::Replaced);
}

void Memory::dropWithin(PlaceId place) {
  if (!find(place)) return;
  for (const PlaceId part : partsOf(place)) dropWithin(part);
  if (find(place)) drop(Value(find(place)->value));
}

void Memory::abandon(PlaceId place) {
  if (place == PlaceId::None || !cell(place).liveness.isAlive()) return;
  // The mark comes first, so that a cycle of owners ends here.
  edit(place).liveness.doubt = reason();
  dropWithin(place);
}

ReasonId Memory::doubtAbout(PlaceId place) const {
  for (; place != PlaceId::None; place = places_[place].parent) {
    if (cell(place).liveness.doubt != ReasonId::None) return cell(place).liveness.doubt;
  }
  return ReasonId::None;
}

void Memory::destroy(PlaceId place, Death::Cause cause) {
  if (place == PlaceId::None || (find(place) && find(place)->liveness.death)) return;
  if (beforeDestroy) beforeDestroy(place);
  const Value value = peek(place);
  // The mark comes first, so that a cycle of owners ends here.
  edit(place).liveness = {Death{cause, location, frame}};
  clear(place, cause);
  edit(place).value = Unknown{places_[place].initial.part('x').key, reason()};
  release(value, cause);
}

void Memory::escape(PlaceId place) {
  assert(reason() != ReasonId::None && "an escape needs a reason");
  if (place == PlaceId::None || cell(place).owners.hasEscaped()) return;
  if (!edit(place).owners.hasEscaped()) edit(place).owners.escape = reason();
  // An alias's record points at that of its base.
  for (int step = 0; step < kMaxHolders && place != PlaceId::None; ++step, place = ownedBy(cell(place).value)) {
    if (places_[place].loan != 0) onLost(places_[place].loan, false);
  }
}

std::optional<Death> Memory::deathOf(PlaceId place) const {
  for (; place != PlaceId::None; place = places_[place].parent) {
    const Cell* cell = find(place);
    if (cell && cell->liveness.death) return cell->liveness.death;
  }
  return {};
}

bool Memory::holds(PlaceId holder, PlaceId place) const {
  const Cell* cell = find(holder);
  const auto* pointer = cell ? std::get_if<Pointer>(&cell->value) : nullptr;
  return cell && (ownedBy(cell->value) == place || (pointer && pointer->place == place));
}

void Memory::addHolder(PlaceId place, PlaceId holder) {
  auto& holders = edit(place).holders;
  llvm::erase_if(holders, [&](PlaceId old) { return old == holder || !holds(old, place); });
  if (holders.size() < kMaxHolders) holders.push_back(holder);
}

PlaceId Memory::holderOf(PlaceId place) const {
  const Cell* cell = find(place);
  if (!cell || cell->holders.empty()) return PlaceId::None;
  const auto* found = llvm::find_if(cell->holders, [&](PlaceId holder) { return holds(holder, place); });
  return found == cell->holders.end() ? cell->holders.back() : *found;
}

PlaceId Memory::anchorOf(PlaceId place) const {
  for (int step = 0; step < kMaxHolders && !deathOf(place); ++step) {
    const PlaceId root = places_[place].root;
    if (places_[root].storage != Storage::Heap && !places_[root].isOwnedOnEntry) return root;
    place = holderOf(root);
    if (place == PlaceId::None) return places_[root].storage == Storage::Caller ? root : PlaceId::None;
    if (!holds(place, root)) break;
  }
  return PlaceId::None;
}

std::string Memory::nameOf(PlaceId place) const {
  for (int step = 0; step < kMaxHolders && place != PlaceId::None; ++step) {
    const Place& info = places_[place];
    // Fields that models invent start with $, and mean nothing to a reader.
    if (!info.name.empty() && info.name[0] != '$' && info.name != "first" && info.name != "second") return info.name;
    place = info.parent != PlaceId::None ? info.parent : holderOf(place);
  }
  return {};
}

std::string Memory::describe(PlaceId place) const {
  const std::string name = nameOf(place);
  if (!name.empty()) return "'" + name + "'";
  const PlaceId anchor = anchorOf(place);
  return anchor != PlaceId::None && places_[anchor].storage == Storage::Temporary ? "a temporary" : "the buffer";
}

}  // namespace tensor_tidy
