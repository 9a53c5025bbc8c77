// Smart pointers, spans and iterators.
#include "checker/libraries/std/standard.h"

namespace tensor_tidy::standard {
namespace {

bool isOwner(const Type& type) { return type.role == Type::Role::UniqueOwner || type.role == Type::Role::SharedOwner; }

bool adopt(Call& call, const Type& type) {
  if (call.size() == 0) {
    call.memory.store(call.self, Pointer{});
  } else if (call.size() == 1 && isOwner(call.type(0))) {
    call.passTo(call.self, 0);
  } else if (call.type(0).kind == Type::Kind::Pointer) {
    Pointer pointer = call.pointer(0);
    // A deleter of the user's may free nothing, unless the memory was allocated for it.
    const bool hasOwnDeleter =
        call.size() > 1 || (type.arguments.size() > 1 && type.arguments[1]->name != "std::default_delete");
    const Place& place = call.memory[pointer.place];
    const bool isAllocated = place.allocator != Allocator::Unknown && place.allocator != Allocator::Container;
    const auto releases =
        call.size() > 1 ? call.runner.tryDeleter(call.arguments[1], {pointer, &call.type(0)}) : std::nullopt;
    pointer.owns = isAllocated && (!hasOwnDeleter || call.memory.edit(pointer.place).owners.areNone()) &&
                   !(releases && releases->empty());
    call.memory.store(call.self, pointer);
  } else {
    return false;
  }
  return call.isConstructor() || call.returnsSelf();
}

std::optional<Span> spanOf(Call& call, const Type& type) {
  if (call.size() == 0 || llvm::StringRef(call.type(0).name).ends_with("nullopt_t")) return Span{{}, 0};
  const Type& first = call.type(0);
  if (const std::optional<std::string> text = call.size() == 1 && !first.isObject() ? call.text(0) : std::nullopt)
    return Span{call.pointer(0), std::ssize(*text)};
  if (call.size() == 2 && first.target) {
    const Pointer begin = call.pointer(0);
    if (call.type(1).kind == Type::Kind::Integer) return Span{begin, call.number(1)};
    return Span{begin, call.memory.number(
                           call.machine.applyToPointer(Operator::Subtract, call.pointer(1), type.target, begin))};
  }
  if (&first == type.target || (first.kind == Type::Kind::Integer && type.target->kind == Type::Kind::Integer)) {
    return Span{call.arguments[0].isAddress ? call.memory.pointer(call.arguments[0].value) : Pointer{call.place(0)}, 1};
  }
  return first.isObject() ? call.machine.elementsOf(call.place(0), &first) : std::nullopt;
}

Pointer heldPointer(Call& call, const Type& type) { return call.memory.pointer(call.memory.load(call.self, &type)); }

bool dereferenceOwner(Call& call, const Type& type) {
  call.returned = heldPointer(call, type).plus(call.size() == 1 ? call.number(0) * type.target->stride() : 0);
  return true;
}

bool testOwner(Call& call, const Type& type) { return call.returns(call.machine.isNonNull(heldPointer(call, type))); }

bool releaseOwned(Call& call, const Type& type) {
  const Pointer pointer = heldPointer(call, type);
  call.memory.overwrite(call.self, Pointer{});
  if (!pointer.isNull()) call.memory.edit(pointer.place).owners = {};
  return call.returns(pointer);
}

bool makeOwner(Call& call) {
  if (call.function.templateArguments.empty()) return false;
  makeOwned(call, call.result, *call.function.templateArguments[0], call.arguments);
  return true;
}

bool observe(Call& call) {
  call.memory.store(call.self, call.pointer(0));
  return call.isConstructor() || call.returnsSelf();
}

bool lockObserved(Call& call) {
  const Value held = call.memory.peek(call.self);
  const auto* pointer = std::get_if<Pointer>(&held);
  if (!pointer) return false;
  const bool isExpired = pointer->isNull() || call.memory.deathOf(pointer->place);
  // Owners that the path does not see may have let go.
  if (!isExpired && call.memory.cell(pointer->place).owners.count == 0) noteGuess(call.machine);
  if (call.is("expired")) return call.returns(Poly(isExpired));
  return call.returns(isExpired ? Pointer{} : Pointer{pointer->place, pointer->offset, {}, true});
}

bool constructSpan(Call& call, const Type& type) {
  if (call.size() > 0 && call.type(0).role == Type::Role::Sequence)
    sequenceAt(call.machine, call.place(0), call.type(0));
  std::optional<Span> span = spanOf(call, type);
  if (!span) return true;
  // Only the array references of tensor libraries are this checker's business.
  if (span->site == 0 && !isUnder(type.name, "std") && !span->data.isNull()) {
    span->site = call.memory.location;
    span->firstHolder = PlaceId::None;
    span->owner = call.memory.describe(span->data.place);
  }
  return call.returns(*span);
}

bool constructIterator(Call& call, const Type& type) {
  return call.isConstructor() && isReversed(type) == isReversed(call.type(0)) && call.returns(call.pointer(0));
}

/// Where the operator takes the iterator.
Pointer movedBy(Call& call, const Type& type) {
  const bool isBackward = call.is({"operator--", "operator-", "operator-="}) != isReversed(type);
  const Poly steps = call.is({"operator++", "operator--"}) ? 1 : call.size() == 1 ? call.number(0) : 0;
  return heldPointer(call, type).plus(steps * (isBackward ? -1 : 1) * type.target->stride());
}

bool dereferenceIterator(Call& call, const Type& type) {
  call.returned = movedBy(call, type);
  return true;
}

bool offsetIterator(Call& call, const Type& type) { return call.returns(movedBy(call, type)); }

bool advanceIterator(Call& call, const Type& type) {
  const Pointer before = heldPointer(call, type);
  call.memory.store(call.self, movedBy(call, type));
  return call.result == PlaceId::None ? call.returnsSelf() : call.returns(before);
}

template <Operator Op>
bool comparePointers(Call& call) {
  const auto points = [](const Type& type) {
    return type.kind == Type::Kind::Pointer || type.role == Type::Role::Iterator || isOwner(type);
  };
  if (!points(call.type(0)) || !points(call.type(1))) return false;
  if (isReversed(call.type(0))) std::swap(call.arguments[0], call.arguments[1]);
  return call.returns(call.machine.applyToPointer(Op, call.pointer(0), call.type(0).target, call.pointer(1)));
}

}  // namespace

void makeOwned(Call& call, PlaceId owner, const Type& type, llvm::ArrayRef<Argument> arguments) {
  PlaceId object = PlaceId::None;
  if (type.kind == Type::Kind::Array && type.name.empty()) {
    const Poly count = arguments.empty() ? Poly(type.count) : call.number(0);
    object = call.memory.createBlock(type.target, Allocator::NewArray, count * type.target->stride());
  } else {
    object = call.memory.create({.type = &type, .allocator = Allocator::New});
    if (type.isObject() || !arguments.empty()) call.runner.construct(object, type, arguments);
  }
  call.memory.store(owner, Pointer{object, 0, {}, true});
}

Rows pointerRows() {
  constexpr llvm::StringLiteral kOperators = "std std::__detail __gnu_cxx";
  return {
      {"<owner>", "(constructor) reset operator=", "...", onClass<adopt>},
      {"<owner>", "get operator-> operator* operator[]", "...", onClass<dereferenceOwner>},
      {"<owner>", "(conversion)", "", onClass<testOwner>},
      {"<owner>", "ptr", "", [](Call& call) { return call.returnsObject(call.self); }},
      {"<owner>", "release", "", onClass<releaseOwned>},
      {"<owner>", "use_count", ""},
      {"std", "make_unique make_shared make_unique_for_overwrite", "...", makeOwner},
      {"std::weak_ptr", "(constructor) operator=", "std::shared_ptr", observe},
      {"std::weak_ptr", "lock expired", "", lockObserved},
      {"<span>", "(constructor)", "...", onClass<constructSpan>},
      {"<iterator>", "(constructor) (transfer)", "any", onClass<constructIterator>},
      {"<iterator>", "operator* operator-> operator[]", "...", onClass<dereferenceIterator>},
      {"<iterator>", "operator+ operator-", "integer", onClass<offsetIterator>},
      {"<iterator>", "operator++ operator-- operator+= operator-=", "...", onClass<advanceIterator>},
      {kOperators, "operator==", "any, any", comparePointers<Operator::Equal>},
      {kOperators, "operator!=", "any, any", comparePointers<Operator::NotEqual>},
      {kOperators, "operator<", "any, any", comparePointers<Operator::Less>},
      {kOperators, "operator-", "any, any", comparePointers<Operator::Subtract>},
  };
}

}  // namespace tensor_tidy::standard
