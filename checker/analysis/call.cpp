#include "checker/analysis/call.h"

namespace tensor_tidy {
namespace {

/// A view that the user's function takes by mutable reference. A template's reference may only forward it.
bool mayBeOnlyAnOutput(Call& call, std::size_t index) {
  const Function& function = call.function;
  if (!function.isUser || !function.templateArguments.empty() || index >= function.parameters.size()) return false;
  const Type& parameter = *function.parameters[index].type;
  return parameter.kind == Type::Kind::Reference && !parameter.targetIsConst && !call.arguments[index].isMovable &&
         viewIn(call.memory.peek(call.place(index)));
}

/// A function is given a struct, an array or a container for the sake of the pointers in it.
void usePointersIn(Call& call, std::size_t index) {
  const Argument& argument = call.arguments[index];
  const auto* address = std::get_if<Pointer>(&argument.value);
  if (!address || address->source) return;
  const Type* parameter =
      index < call.function.parameters.size() ? call.function.parameters[index].type : argument.type;
  // `float** out` and `float*& out` are there to be filled in.
  const bool isOnePointer =
      !call.memory[address->place].isBlock && std::holds_alternative<Pointer>(call.memory.peek(address->place));
  if (isOnePointer && parameter->isAddress() && !parameter->targetIsConst) return;
  call.machine.forEachBorrow(argument.isAddress && argument.type->isObject() ? call.place(index) : address->place,
                             [&](const Value& value, PlaceId holder) {
                               if (std::holds_alternative<Pointer>(value)) call.machine.emit(Use{value, holder});
                             });
}

}  // namespace

bool isUnder(llvm::StringRef scope, llvm::StringRef space) {
  return scope.consume_front(space) && (scope.empty() || scope.starts_with("::"));
}

bool Call::isUnder(llvm::StringRef space) const { return tensor_tidy::isUnder(function.scope, space); }

std::optional<std::size_t> Call::find(Names parameters) const {
  for (std::size_t index = 0; index < std::min(size(), function.parameters.size()); ++index) {
    if (llvm::is_contained(parameters, function.parameters[index].name)) return index;
  }
  return {};
}

std::optional<std::size_t> Call::findOfType(llvm::StringRef className) const {
  for (std::size_t index = 0; index < size(); ++index) {
    if (type(index).as(className)) return index;
  }
  return {};
}

PlaceId Call::place(std::size_t index) {
  const Argument& argument = arguments[index];
  if (argument.isAddress) return memory.objectAt(memory.pointer(argument.value, argument.type), argument.type);
  const PlaceId temporary = memory.create({.storage = Storage::Temporary, .type = argument.type});
  memory.store(temporary, argument.value);
  return temporary;
}

Value Call::value(std::size_t index) {
  const Argument& argument = arguments[index];
  return argument.isAddress ? memory.load(place(index), argument.type) : argument.value;
}

Poly Call::numberOr(Names parameters, const Poly& fallback) {
  const std::optional<std::size_t> index = find(parameters);
  return index ? number(*index) : fallback;
}

Pointer Call::pointer(std::size_t index) {
  if (type(index).kind == Type::Kind::Array) return {place(index)};
  return memory.pointer(value(index), type(index).target);
}

std::optional<std::string> Call::text(std::size_t index) {
  if (type(index).kind == Type::Kind::Array) return memory[place(index)].text;
  const Value held = value(index);
  if (const auto* sequence = std::get_if<Sequence>(&held)) return memory[sequence->buffer].text;
  if (const auto* span = std::get_if<Span>(&held)) {
    const std::optional<std::string>& whole = memory[span->data.place].text;
    return whole && span->size == std::ssize(*whole) ? whole : std::nullopt;
  }
  const auto* characters = std::get_if<Pointer>(&held);
  return characters && characters->offset == 0 ? memory[characters->place].text : std::nullopt;
}

void Call::passTo(PlaceId target, std::size_t index) {
  if (!type(index).isObject()) {
    memory.store(target, value(index));
  } else if (arguments[index].isMovable) {
    memory.move(target, place(index), &type(index));
  } else {
    memory.copy(target, place(index), &type(index));
  }
}

bool Call::returns(Value value) {
  if (result != PlaceId::None) {
    memory.store(result, std::move(value));
  } else if (function.result->kind == Type::Kind::Reference) {
    // The library returns a reference to its own copy, which lives as long as needed.
    const PlaceId copy = memory.create({.type = function.result->target});
    memory.store(copy, std::move(value));
    returned = Pointer{copy};
  } else {
    returned = std::move(value);
  }
  return true;
}

bool Call::returnsObject(PlaceId source) {
  if (function.result->isAddress()) {
    returned = Pointer{source};
  } else if (result != PlaceId::None) {
    memory.copy(result, source, function.result);
  } else {
    returned = memory.load(source, function.result);
  }
  return true;
}

PlaceId Call::resultObject() {
  if (result != PlaceId::None) return result;
  const PlaceId object = memory.create({.type = function.result->bare()});
  returned = Pointer{object};
  return object;
}

void Call::useArguments() {
  if (hasSelf() && !isConstructor()) machine.use(self);
  for (std::size_t index = 0; index < size(); ++index) {
    if (type(index).isObject()) machine.use(place(index));
  }
}

bool Call::transfersBytes(std::size_t index, const Poly& bytes, bool isWrite) {
  const Pointer start = pointer(index);
  if (start.source) {
    machine.emit(Use{start});
    machine.emit(Access{start, type(index).target, bytes, isWrite});
  }
  machine.expose(start.place, isWrite, false);
  if (isWrite && !start.isNull()) memory.edit(start.place).order.isFilledByHand = true;
  if (hasSelf()) machine.expose(self, true, false);
  return true;
}

bool Call::treatAsOpaque(bool mayKeep) {
  Shape numbers;
  for (std::size_t index = 0; index < size(); ++index) {
    if (type(index).isObject() && !mayBeOnlyAnOutput(*this, index)) machine.use(place(index));
    if (function.isUser || !isUnder("std")) usePointersIn(*this, index);
    if (type(index).kind == Type::Kind::Integer && !arguments[index].isAddress) numbers.push_back(number(index));
  }
  for (std::size_t index = 0; index < size(); ++index) {
    const Argument& argument = arguments[index];
    const Type* parameter = index < function.parameters.size() ? function.parameters[index].type : argument.type;
    const bool mayWrite = parameter->isAddress() && !parameter->targetIsConst;
    const auto* address = std::get_if<Pointer>(&argument.value);
    if (const auto* condition = std::get_if<Poly>(&argument.value);
        condition && argument.type->element == Element::Bool) {
      machine.symbols.markTested(*condition);
    }
    if (!address) continue;
    if (address->source && !argument.isAddress) {
      machine.emit(Use{*address});
      machine.emit(Access{.pointer = *address, .as = argument.type->target, .isOnHost = false, .companions = numbers});
      memory.lose(*address);
      if (mayWrite) memory.edit(address->place).order.isFilledByHand = true;
    }
    const bool isOneObject = argument.isAddress && argument.type->isObject();
    machine.expose(isOneObject ? place(index) : address->place, mayWrite, mayKeep);
  }
  if (hasSelf()) machine.expose(self, !function.isConst, mayKeep);
  return true;
}

}  // namespace tensor_tidy
