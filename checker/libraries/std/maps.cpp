// map and unordered_map. An entry lies at the offset that stands for its key.
#include "checker/libraries/std/standard.h"

namespace tensor_tidy::standard {
namespace {

constexpr std::int64_t kEnd = INT32_MIN;

/// Counts the entry as a new one, unless the path has met it.
PlaceId entryFor(Call& call, const Type& type, const Poly& key) {
  Memory& memory = call.memory;
  Sequence map = memory.sequence(call.self, &type);
  const PlaceId entry = memory.objectAt({map.buffer, key}, type.target);
  if (memory.find(entry) || call.is("at")) return entry;
  map.size = map.size.isConstant() && key.isConstant() ? map.size + 1 : call.solver.fresh({1, INT64_MAX});
  memory.storeSequence(call.self, map);
  memory.edit(entry);
  return entry;
}

bool insertEntry(Call& call, const Type& type, const Poly& key, const Argument& value) {
  const PlaceId entry = entryFor(call, type, key);
  const PlaceId mapped = tupleElement(call.memory, entry, *type.target, 1);
  if (call.memory.find(mapped) && !call.is("insert_or_assign")) return call.treatAsOpaque(true);
  call.runner.construct(mapped, *type.target->arguments[1], value);
  call.machine.keep(entry);
  return true;
}

bool insertPair(Call& call, const Type& type, PlaceId pair, const Type& pairType, bool isMovable) {
  const auto member = [&](std::size_t index) {
    return Argument{Pointer{tupleElement(call.memory, pair, pairType, index)}, pairType.arguments[index], true,
                    isMovable};
  };
  if (member(0).type->kind == Type::Kind::Reference || member(1).type->kind == Type::Kind::Reference) return false;
  call.arguments.push_back(member(0));
  const Poly key = numberFor(call, call.size() - 1);
  call.arguments.pop_back();
  return insertEntry(call, type, key, member(1));
}

bool constructMap(Call& call, const Type& type) {
  Memory& memory = call.memory;
  memory.storeSequence(call.self, {memory.createBlock(type.target, Allocator::Container, {}), 0, {}});
  const std::optional<Span> entries =
      call.size() > 0 ? call.machine.elementsOf(call.place(0), &call.type(0)) : std::nullopt;
  for (const PlaceId entry : memory.partsOf(entries ? entries->data.place : PlaceId::None))
    insertPair(call, type, entry, *type.target, false);
  return true;
}

bool insertGiven(Call& call, const Type& type) {
  return insertPair(call, type, call.place(0), call.type(0), call.arguments[0].isMovable);
}

bool emplaceEntry(Call& call, const Type& type) {
  return insertEntry(call, type, numberFor(call, 0), call.arguments[1]);
}

bool returnMapped(Call& call, const Type& type) {
  return call.returnsObject(tupleElement(call.memory, entryFor(call, type, numberFor(call, 0)), *type.target, 1));
}

bool returnMapSize(Call& call, const Type& type) {
  const Sequence map = call.memory.sequence(call.self, &type);
  return modelElementAccess(call, {{map.buffer}, map.size}, type.target);
}

/// Where all keys are known, so is whether one is there.
bool isListed(Memory& memory, const Sequence& map) {
  const auto entries = memory.partsOf(map.buffer);
  return map.size == std::ssize(entries) &&
         llvm::all_of(entries, [&](PlaceId entry) { return memory[entry].offset->isConstant(); });
}

bool returnEnd(Call& call, const Type& type) {
  const Sequence map = call.memory.sequence(call.self, &type);
  return !isListed(call.memory, map) || call.returns(Pointer{map.buffer, kEnd});
}

bool lookUp(Call& call, const Type& type) {
  const Sequence map = call.memory.sequence(call.self, &type);
  const Pointer position{map.buffer, numberFor(call, 0)};
  const bool isKnown = isListed(call.memory, map) && position.offset.isConstant();
  const bool has = llvm::is_contained(call.memory.partsOf(map.buffer), call.memory.objectAt(position, type.target));
  if (!call.is("find")) return !isKnown || call.returns(Poly(has));
  return call.returns(isKnown && !has ? Pointer{map.buffer, kEnd} : position);
}

bool eraseEntry(Call& call, const Type& type) {
  Memory& memory = call.memory;
  const Sequence map = memory.sequence(call.self, &type);
  const Pointer position =
      call.type(0).role == Type::Role::Iterator ? call.pointer(0) : Pointer{map.buffer, numberFor(call, 0)};
  if (position.place != map.buffer) return false;
  memory.reset(memory.objectAt(position, type.target), Death::Cause::Freed);
  memory.storeSequence(call.self, {map.buffer, call.solver.fresh(kNonNegative), {}});
  // A key that is not known may be any of the others.
  memory.noteWrite(position);
  return true;
}

bool clearMap(Call& call, const Type& type) {
  const Sequence map = call.memory.sequence(call.self, &type);
  call.memory.clear(map.buffer, Death::Cause::Replaced);
  call.memory.storeSequence(call.self, {map.buffer, 0, {}});
  return true;
}

}  // namespace

Rows mapRows() {
  constexpr llvm::StringLiteral kMap = "<map>";
  return {
      {kMap, "(constructor)", "", onClass<constructMap>},
      {kMap, "(constructor)", "std::initializer_list, ...", onClass<constructMap>},
      {kMap, "insert", "std::pair", onClass<insertGiven>},
      {kMap, "emplace try_emplace insert_or_assign", "any, any", onClass<emplaceEntry>},
      {kMap, "operator[] at", "any", onClass<returnMapped>},
      {kMap, "size empty", "", onClass<returnMapSize>},
      {kMap, "end cend", "", onClass<returnEnd>},
      {kMap, "count contains find", "any", onClass<lookUp>},
      {kMap, "erase", "any", onClass<eraseEntry>},
      {kMap, "clear", "", onClass<clearMap>},
      {kMap, "reserve", "integer"},
  };
}

}  // namespace tensor_tidy::standard
