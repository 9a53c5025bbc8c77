// Places and the values in them.
#include "checker/analysis/memory.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace tensor_tidy {
namespace {

constexpr std::size_t kMaxElements = 32;
constexpr int kMaxNesting = 12;

}  // namespace

Range rangeOf(const Type& type) {
  if (type.element == Element::Bool) return kBoolean;
  if (type.enumerators) return {type.enumerators->first, type.enumerators->second};
  if (type.kind == Type::Kind::Integer && type.size > 0 && type.size < kBytesThatNeverWrap) {
    const std::int64_t count = std::int64_t{1} << (8 * type.size);
    return type.wrapped(-1) < 0 ? Range{-count / 2, count / 2 - 1} : Range{0, count - 1};
  }
  return type.isUnsigned ? kNonNegative : Range{};
}

const Cell& Memory::cell(PlaceId place) const {
  static const Cell kUntouched;
  const Cell* found = find(place);
  return found ? *found : kUntouched;
}

Cell& Memory::edit(PlaceId place) {
  ++edits;
  if (!find(place)) {
    const Place& info = places_[place];
    Value initial = peek(place);
    if (info.parent != PlaceId::None) {
      // Dropping the oldest element bounds the work of every operation on a container.
      const auto siblings = partsOf(info.parent);
      if (info.offset && siblings.size() >= kMaxElements) {
        dropWithin(siblings.front());
        dropParts(siblings.front());
        state_.cells.erase(siblings.front());
        llvm::erase(edit(info.parent).parts, siblings.front());
        // Or the element would read as it did before it was written.
        if (std::holds_alternative<Unknown>(peek(info.parent))) edit(info.parent).value = havocked(info.parent);
      }
      edit(info.parent).parts.push_back(place);
    }
    bool isNew = false;
    Cell& cell = state_.cells.edit(place, isNew);
    cell.value = std::move(initial);
    if (info.predatesPaths()) cell.owners = initialOwners(info);
    return cell;
  }
  bool isNew = false;
  return state_.cells.edit(place, isNew);
}

PlaceId Memory::create(Place place) {
  if (place.location == 0) place.location = location;
  if (place.initial.reason == ReasonId::None) place.initial.reason = reason();
  const Key key = keyOf(keys_.next(), place.type, place.elementType, place.isBlock, place.text.value_or(""));
  const PlaceId id = places_.root(key, std::move(place));
  dropParts(id);
  state_.cells.erase(id);
  edit(id);
  return id;
}

PlaceId Memory::createBlock(const Type* elementType, Allocator allocator, std::optional<Poly> bytes) {
  const PlaceId block = create({.isBlock = true, .elementType = elementType, .allocator = allocator});
  edit(block).extent.bytes = std::move(bytes);
  return block;
}

PlaceId Memory::blockBehind(Unknown identity, const Type* elementType, bool isOwned) {
  const Unknown contents = identity.part('*');
  return places_.root(contents.key, {.storage = identity.fromCaller ? Storage::Caller : Storage::Unknown,
                                     .isBlock = true,
                                     .elementType = elementType,
                                     .isOwnedOnEntry = isOwned,
                                     .initial = contents});
}

PlaceId Memory::field(PlaceId object, llvm::StringRef name, const Type* type) {
  const PlaceId place = places_.field(object, name, type);
  const Place& info = places_[place];
  if (symbols_.reasons[info.initial.reason].kind == Reason::Kind::Object)
    places_.setReason(place, symbols_.reasons.add({Reason::Kind::Member, info.name, 0, {keyOf(place), kSomeMember}}));
  return place;
}

PlaceId Memory::objectAt(const Pointer& pointer, const Type* type) {
  const Place& place = places_[pointer.place];
  const Poly offset = state_.constraints.resolve(pointer.offset);
  if (place.isBlock && (place.type != type || offset != 0)) return places_.element(pointer.place, offset, type);
  const bool isReinterpreted = type && place.type && !type->isObject() && place.type->size != type->size;
  if (!pointer.isNull() && offset == 0 && !isReinterpreted) return pointer.place;
  return places_.root(keys_.next(), {.storage = Storage::Unknown, .type = type, .initial = {0, reason()}});
}

Pointer Memory::flatten(Pointer pointer) const {
  while (const std::optional<Poly>& offset = places_[pointer.place].offset) {
    pointer.offset = pointer.offset + *offset;
    pointer.place = places_[pointer.place].parent;
  }
  return pointer;
}

llvm::SmallVector<PlaceId, 2> Memory::partsOf(PlaceId place) const {
  const Cell* cell = find(place);
  return cell ? cell->parts : llvm::SmallVector<PlaceId, 2>();
}

Value Memory::valueIn(const State& state, PlaceId place) const {
  if (const Cell* cell = state.cells.find(place)) return cell->value;
  const Place& info = places_[place];
  if (info.parent == PlaceId::None) return info.initial;
  const Value outer = valueIn(state, info.parent);
  const auto* identity = std::get_if<Unknown>(&outer);
  return identity && *identity != places_[info.parent].initial ? identity->part(info.keyInParent) : info.initial;
}

Value Memory::load(PlaceId place, const Type* type) {
  for (PlaceId part = place; part != PlaceId::None; part = places_[part].parent)
    state_.imprecision = join(state_.imprecision, cell(part).presumption);
  Value value = peek(place);
  if (!std::holds_alternative<Unknown>(value)) return value;
  const bool isInput = symbols_.reasons[std::get<Unknown>(value).reason].isOfAnInput();
  value = shaped(std::move(value), type ? type : places_[place].type);
  if (const auto* number = std::get_if<Poly>(&value); number && isInput) symbols_.markInput(*number);
  const std::string& name = places_[place].name;
  const bool isNamed = !name.empty() && name[0] != '$';
  if (const auto* number = std::get_if<Poly>(&value); number && isNamed) symbols_.name(*number, name);
  if (const auto* sequence = std::get_if<Sequence>(&value)) {
    // From here on the buffer has a size and a holder.
    const Sequence known = *sequence;
    overwrite(place, known);
    storeSequence(place, known);
    if (isNamed) symbols_.name(known.size, name + ".size()");
  }
  return value;
}

Value Memory::shaped(Value value, const Type* type) {
  auto* identity = std::get_if<Unknown>(&value);
  if (!identity || !type) return value;
  identity->isConst |= type->targetIsConst && (type->isAddress() || type->role == Type::Role::Span);
  if (type->kind == Type::Kind::Integer && type->name.empty() && !type->isBool())
    symbols_.markQuantity(symbols_.get(*identity, rangeOf(*type)));
  if (type->kind == Type::Kind::Integer || type->kind == Type::Kind::Float) return number(value, rangeOf(*type));
  if (type->isAddress()) return pointer(value, type->target);
  const auto size = [&] { return symbols_.markDimension(symbols_.get(identity->part('#'), kNonNegative)); };
  switch (type->role) {
    case Type::Role::Plain:
      return value;
    case Type::Role::Sequence:
    case Type::Role::Map:
      return Sequence{blockBehind(*identity, type->target, true), size(), std::nullopt};
    case Type::Role::UniqueOwner:
    case Type::Role::SharedOwner:
      return Pointer{blockBehind(*identity, type->target, type->role == Type::Role::UniqueOwner), 0, {}, true};
    case Type::Role::Span:
      return Span{pointer(value, type->target), size()};
    case Type::Role::Iterator:
      return pointer(value, type->target);
  }
  return value;
}

Poly Memory::number(const Value& value, Range range) {
  if (const auto* known = std::get_if<Poly>(&value)) return state_.constraints.resolve(*known);
  const auto* identity = std::get_if<Unknown>(&value);
  if (!identity) lose(value);
  return state_.constraints.resolve(symbols_.get(identity ? *identity : unknown(), range));
}

Pointer Memory::pointer(const Value& value, const Type* target) {
  if (const auto* known = std::get_if<Pointer>(&value)) return known->plus(0);
  const auto* identity = std::get_if<Unknown>(&value);
  return {blockBehind(identity ? *identity : unknown(), target)};
}

Sequence Memory::sequence(PlaceId place, const Type* type) {
  if (!std::holds_alternative<Sequence>(load(place, type))) {
    storeSequence(place, {createBlock(type->target, Allocator::Container, {}), symbols_.get(keys_.next(), kNonNegative),
                          std::nullopt});
  }
  Sequence sequence = std::get<Sequence>(peek(place));
  sequence.size = state_.constraints.resolve(sequence.size);
  return sequence;
}

void Memory::overwrite(PlaceId place, Value value) {
  const auto* pointer = std::get_if<Pointer>(&value);
  if (const PlaceId owned = ownedBy(value); owned != PlaceId::None) {
    addHolder(owned, place);
  } else if (pointer && places_[pointer->place].allocator != Allocator::Container &&
             places_[pointer->place].allocator != Allocator::Unknown && find(pointer->place)) {
    addHolder(pointer->place, place);
  }
  if (pointer && !pointer->owns) notePointedAt(pointer->place);
  if (const auto* span = std::get_if<Span>(&value)) notePointedAt(span->data.place);
  if (borrows(value)) borrowers.push_back(place);
  if (auto* span = std::get_if<Span>(&value); span && span->firstHolder == PlaceId::None) span->firstHolder = place;
  Cell& cell = edit(place);
  cell.value = std::move(value);
  cell.storedAt = location;
  cell.presumption = ReasonId::None;
}

void Memory::notePointedAt(PlaceId place) {
  const PlaceId root = places_[place].root;
  if (places_[root].isBlock && !cell(root).isPointedAt) edit(root).isPointedAt = true;
}

void Memory::mayMove(PlaceId block) {
  if (cell(block).isPointedAt && cell(block).liveness.isAlive()) edit(block).liveness.doubt = reason();
}

void Memory::store(PlaceId place, Value value) {
  if (const PlaceId owned = ownedBy(value); owned != PlaceId::None) ++edit(owned).owners.count;
  const Value old = peek(place);
  overwrite(place, std::move(value));
  release(old, Death::Cause::Replaced);
}

void Memory::storeSequence(PlaceId place, const Sequence& sequence) {
  store(place, sequence);
  const Type* element = places_[sequence.buffer].elementType;
  std::optional<Poly> bytes;
  const std::optional<Poly> count = edit(sequence.buffer).extent.isReserved ? sequence.capacity : sequence.size;
  if (element && element->size > 0 && count) bytes = *count * element->size;
  edit(sequence.buffer).extent.bytes = std::move(bytes);
}

void Memory::noteWrite(const Pointer& pointer) {
  const PlaceId outermost = flatten(pointer).place;
  if (!places_[outermost].isBlock && borrowers.empty()) return;
  ++edit(outermost).writes.all;
  edit(outermost).order.copiedFrom = {};
  if (!places_[pointer.place].isBlock) return;
  const Poly offset = state_.constraints.resolve(pointer.offset);
  for (const PlaceId element : partsOf(pointer.place)) {
    if (places_[element].offset && !(*places_[element].offset - offset).isConstant()) forget(element);
  }
  // Elements that have no cell may have been hit too.
  if (!offset.isConstant()) edit(pointer.place).value = havocked(pointer.place);
}

void Memory::dropParts(PlaceId place) {
  const auto parts = partsOf(place);
  for (const PlaceId part : parts) {
    dropParts(part);
    state_.cells.erase(part);
  }
  if (!parts.empty()) edit(place).parts.clear();
}

Unknown Memory::havocked(PlaceId place) {
  Unknown value = places_[place].initial.part(keys_.next());
  value.reason = reason();
  return value;
}

void Memory::forget(PlaceId place) {
  dropWithin(place);
  dropParts(place);
  Cell& cell = edit(place);
  cell.value = havocked(place);
  cell.order.copiedFrom = {};
  cell.presumption = ReasonId::None;
}

Sequence Memory::duplicate(const Sequence& original) {
  const Place& old = places_[original.buffer];
  const PlaceId buffer =
      create({.isBlock = true, .elementType = old.elementType, .allocator = Allocator::Container, .text = old.text});
  transfer(buffer, original.buffer, nullptr, false);
  // Untouched elements that own memory must not turn out to own the same.
  if (old.elementType && old.elementType->element == Element::Object) {
    edit(buffer).value = old.initial.part(keys_.next());
  }
  return {buffer, original.size, original.size};
}

void Memory::transfer(PlaceId to, PlaceId from, const Type* type, bool isMove) {
  if (to == from) return;
  const llvm::SaveAndRestore nesting(depth_, depth_ + 1);
  if (!type) type = places_[from].type;
  if (depth_ > kMaxNesting || places_.isWithin(to, from) || (type && type->hasOwnTransfer)) {
    forget(to);
    if (isMove) forget(from);
    return;
  }
  const Value value = type && type->role != Type::Role::Plain ? load(from, type) : peek(from);
  transferParts(to, from, type, isMove);
  if (const auto* sequence = std::get_if<Sequence>(&value)) {
    // A copy is made in the old buffer, unless that is too small.
    const Value old = peek(to);
    const auto* target = isMove ? nullptr : std::get_if<Sequence>(&old);
    if (target &&
        (!target->capacity || state_.constraints.rangeOf(symbols_, sequence->size - *target->capacity).low <= 0))
      escape(target->buffer);
    storeSequence(to, isMove ? *sequence : duplicate(*sequence));
    if (isMove)
      storeSequence(from, {createBlock(places_[sequence->buffer].elementType, Allocator::Container, {}), 0, 0});
    return;
  }
  store(to, value);
  if (!isMove || (ownedBy(value) == PlaceId::None && !viewIn(value))) return;
  store(from, std::holds_alternative<Pointer>(value) ? Value(Pointer{}) : Value(unknown()));
}

void Memory::transferParts(PlaceId to, PlaceId from, const Type* type, bool isMove) {
  auto parts = partsOf(from);
  if (type) {
    // An untouched container still has to become two.
    for (const Field& member : type->fields) {
      const PlaceId part = field(from, member.name, member.type);
      if (member.type->element == Element::Object && !llvm::is_contained(parts, part)) parts.push_back(part);
    }
  }
  llvm::SmallVector<PlaceId, 4> filled;
  for (const PlaceId part : parts) {
    filled.push_back(places_.counterpart(to, part));
    transfer(filled.back(), part, nullptr, isMove);
  }
  for (const PlaceId stale : partsOf(to)) {
    if (llvm::is_contained(filled, stale)) continue;
    reset(stale, Death::Cause::Replaced);
    state_.cells.erase(stale);
    llvm::erase(edit(to).parts, stale);
  }
}

void Memory::clear(PlaceId place, Death::Cause cause) {
  const auto parts = partsOf(place);
  for (const PlaceId part : llvm::reverse(parts)) destroy(part, cause);
  dropParts(place);
}

void Memory::reset(PlaceId place, Death::Cause cause) {
  clear(place, cause);
  store(place, unknown());
}

void Memory::forEachWithin(PlaceId place, llvm::function_ref<void(PlaceId)> visit, int depth) {
  if (depth > kMaxNesting) return;
  visit(place);
  const Cell* cell = find(place);
  if (!cell) return;
  PlaceId elements = PlaceId::None;
  if (const auto* sequence = std::get_if<Sequence>(&cell->value)) elements = sequence->buffer;
  if (const auto* span = std::get_if<Span>(&cell->value)) elements = span->data.place;
  for (const PlaceId part : partsOf(place)) forEachWithin(part, visit, depth + 1);
  if (elements != PlaceId::None) forEachWithin(elements, visit, depth + 1);
}

}  // namespace tensor_tidy
