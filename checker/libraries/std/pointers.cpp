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

bool modelOwner(Call& call, const Type& type) {
  if (call.function.transfer != Function::Transfer::None) return false;
  if (call.isConstructor() || call.is({"reset", "operator="})) return adopt(call, type);
  const Pointer pointer = call.memory.pointer(call.memory.load(call.self, &type));
  if (call.is("operator[]") || call.is({"get", "operator->", "operator*"})) {
    call.returned = pointer.plus(call.size() == 1 ? call.number(0) * type.target->stride() : 0);
    return true;
  }
  if (call.function.kind == Function::Kind::Conversion) return call.returns(call.machine.isNonNull(pointer));
  if (call.is("ptr")) return call.returnsObject(call.self);
  if (!call.is("release")) return call.is("use_count");
  call.memory.overwrite(call.self, Pointer{});
  if (!pointer.isNull()) call.memory.edit(pointer.place).owners = {};
  return call.returns(pointer);
}

bool modelWeakPointer(Call& call) {
  if ((call.isConstructor() || call.is("operator=")) && call.size() == 1 && isOwner(call.type(0))) {
    call.memory.store(call.self, call.pointer(0));
    return call.isConstructor() || call.returnsSelf();
  }
  const Value held = call.memory.peek(call.self);
  const auto* pointer = std::get_if<Pointer>(&held);
  if (!pointer || !call.is({"lock", "expired"})) return false;
  const bool isExpired = pointer->isNull() || call.memory.deathOf(pointer->place);
  if (call.is("expired")) return call.returns(Poly(isExpired));
  return call.returns(isExpired ? Pointer{} : Pointer{pointer->place, pointer->offset, {}, true});
}

bool modelSpan(Call& call, const Type& type) {
  if (call.function.transfer != Function::Transfer::None) return false;
  if (call.isConstructor()) {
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
  const std::optional<Span> span = call.machine.elementsOf(call.self, &type);
  if (!span) return false;
  if (!call.is({"size", "empty"}) && borrows(*span)) call.machine.emit(Use{*span, call.self});
  if (call.is("vec") && call.result != PlaceId::None) {
    fillSequence(call, call.result, type.target, *span, type.target);
    return true;
  }
  if (call.is({"slice", "subspan"}) && call.size() > 0) {
    Span rest = *span;
    rest.data = span->data.plus(call.number(0) * type.target->stride());
    rest.size = call.size() == 2 && call.isWritten(1) ? call.number(1) : span->size - call.number(0);
    return call.returns(rest);
  }
  return modelElementAccess(call, *span, type.target);
}

bool modelIterator(Call& call, const Type& type) {
  if (call.isConstructor())
    return call.size() == 1 && isReversed(type) == isReversed(call.type(0)) && call.returns(call.pointer(0));
  if (call.function.transfer != Function::Transfer::None) return false;
  const Pointer pointer = call.memory.pointer(call.memory.load(call.self, &type));
  const bool isStep = call.is({"operator++", "operator--"});
  const bool isBackward = call.is({"operator--", "operator-", "operator-="}) != isReversed(type);
  const Poly steps = isStep ? 1 : call.size() == 1 ? call.number(0) : 0;
  const Pointer moved = pointer.plus(steps * (isBackward ? -1 : 1) * type.target->stride());
  if (call.is({"operator*", "operator->", "operator[]"})) {
    call.returned = moved;
    return true;
  }
  if (call.is({"operator+", "operator-"})) return call.returns(moved);
  if (!isStep && !call.is({"operator+=", "operator-="})) return false;
  call.memory.store(call.self, moved);
  return call.result == PlaceId::None ? call.returnsSelf() : call.returns(pointer);
}

}  // namespace tensor_tidy::standard
