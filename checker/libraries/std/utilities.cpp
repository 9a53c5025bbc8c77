// pair, tuple, and the free functions.
#include "checker/libraries/std/standard.h"

namespace tensor_tidy::standard {
namespace {

bool isTuple(const Type& type) { return type.name == "std::pair" || type.name == "std::tuple"; }

/// Gives a member of a tuple its value. A reference is bound when the tuple is built, and written through later.
void setMember(Call& call, PlaceId member, const Type& type, const Argument& value, bool isBuilding) {
  if (type.kind != Type::Kind::Reference) {
    call.runner.construct(member, type, value);
  } else if (isBuilding) {
    call.memory.store(member, value.value);
  } else {
    const PlaceId referent = call.memory.objectAt(call.memory.pointer(call.memory.peek(member)), type.target);
    type.target == value.type ? call.runner.construct(referent, *type.target, value) : call.memory.forget(referent);
  }
}

bool fillTuple(Call& call, PlaceId tuple, const Type& type, bool isBuilding) {
  std::vector<Argument> values = call.arguments;
  if (call.size() == 1 && isTuple(call.type(0)) && type.arguments.size() > 1) {
    values.clear();
    for (const auto [index, member] : llvm::enumerate(call.type(0).arguments)) {
      const PlaceId source = tupleElement(call.memory, call.place(0), call.type(0), index);
      const bool isReference = member->kind == Type::Kind::Reference;
      values.push_back({isReference ? call.memory.load(source) : Pointer{source}, member->bare(), true,
                        call.arguments[0].isMovable && !isReference});
    }
  }
  if (values.size() != type.arguments.size()) return values.empty();
  for (const auto [index, value] : llvm::enumerate(values)) {
    setMember(call, tupleElement(call.memory, tuple, type, index), *type.arguments[index], value, isBuilding);
  }
  return true;
}

bool get(Call& call) {
  if (call.function.numberArguments.empty()) return false;
  const Type& type = call.type(0);
  const std::int64_t index = call.function.numberArguments[0];
  if (type.kind == Type::Kind::Array) {
    call.returned = Pointer{call.place(0), index * type.target->stride()};
    return true;
  }
  if (!isTuple(type) || index >= std::ssize(type.arguments)) return false;
  const auto position = static_cast<std::size_t>(index);
  const PlaceId member = tupleElement(call.memory, call.place(0), type, position);
  call.returned = type.arguments[position]->kind == Type::Kind::Reference ? call.memory.load(member) : Pointer{member};
  return true;
}

/// An algorithm walks consecutive elements, and keeps none of its arguments.
bool algorithm(Call& call) {
  const auto isIterator = [&](std::size_t index) {
    return index < call.size() && standard::isIterator(call.type(index));
  };
  if (!isIterator(0) || (!isIterator(1) && !call.is({"copy_n", "fill_n"}))) return false;
  const Pointer first = call.pointer(0);
  const Type* element = call.type(0).target;
  const Poly bytes = isIterator(1) ? call.pointer(1).offset - first.offset : call.number(1) * element->stride();
  if (call.is({"copy", "copy_n"}) && call.size() == 3 && call.type(2).name == "std::back_insert_iterator" &&
      call.type(2).arguments[0]->role == Type::Role::Sequence) {
    appendAll(call, call.pointer(2).place, *call.type(2).arguments[0],
              {first, call.solver.apply(Operator::Divide, bytes, element->stride())}, element);
    return true;
  }
  const bool pairsUp = (call.is({"copy", "copy_n"}) || (call.is("transform") && call.size() == 4)) && isIterator(2) &&
                       call.type(2).target == element;
  const bool staysInPlace = pairsUp && call.pointer(2).place == first.place;
  if (first.source) {
    const bool isInAnyOrder =
        (pairsUp && call.pointer(2).source) || call.is({"accumulate", "reduce", "count", "count_if", "all_of", "any_of",
                                                        "none_of", "fill", "fill_n", "replace", "replace_if"});
    call.machine.emit(Use{first});
    call.machine.emit(
        Access{first, element, bytes, call.is({"fill", "fill_n"}) || staysInPlace, true, {}, isInAnyOrder});
  }
  if (pairsUp && !staysInPlace) call.machine.emit(RawCopy{call.pointer(2), first, bytes});
  if (element->element == Element::Object && isIterator(2)) call.machine.expose(first.place, false, true);
  const bool onlyReads =
      call.is({"copy", "copy_n", "accumulate", "max_element", "min_element", "equal", "count", "distance"});
  for (std::size_t index = onlyReads ? 2 : 0; index < call.size(); ++index) {
    if (isIterator(index)) {
      call.machine.emit(Use{call.pointer(index)});
      call.machine.expose(call.pointer(index).place, !call.type(index).targetIsConst, false);
    } else if (call.type(index).isObject()) {
      call.machine.expose(call.place(index), false, true);
    }
  }
  if (pairsUp && !staysInPlace) call.machine.noteContents(call.pointer(2), first, bytes);
  return true;
}

bool constructTuple(Call& call, const Type& type) { return fillTuple(call, call.self, type, true); }

bool assignTuple(Call& call, const Type& type) {
  return !call.isConstructor() && fillTuple(call, call.self, type, false) && call.returnsSelf();
}

bool makeTuple(Call& call) { return fillTuple(call, call.result, *call.function.result, true); }

bool returnArgument(Call& call) {
  call.returned = call.arguments[0].value;
  return true;
}

bool returnExtreme(Call& call) {
  const std::optional<bool> isLess =
      call.solver.truthOf(call.solver.apply(Operator::Less, call.number(0), call.number(1)));
  if (isLess) return call.returns(call.number(*isLess == call.is("min") ? 0 : 1));
  const Poly extreme = call.solver.opaque(keyOf(call.function.name), call.number(0), call.number(1));
  if (call.number(0) == 0 || call.number(1) == 0) call.machine.symbols.markOftenZero(extreme);
  return call.returns(extreme);
}

bool exchangeObjects(Call& call) {
  if (call.result == PlaceId::None || &call.type(0) != &call.type(1)) return false;
  call.memory.move(call.result, call.place(0), &call.type(0));
  call.passTo(call.place(0), 1);
  return true;
}

bool swapObjects(Call& call) {
  const PlaceId spare = call.memory.create({.type = &call.type(0)});
  call.memory.move(spare, call.place(0), &call.type(0));
  call.memory.move(call.place(0), call.place(1), &call.type(0));
  call.memory.move(call.place(1), spare, &call.type(0));
  return true;
}

}  // namespace

PlaceId tupleElement(Memory& memory, PlaceId tuple, const Type& type, std::size_t index) {
  const std::string name = type.name != "std::pair" ? "$" + std::to_string(index) : index == 0 ? "first" : "second";
  return memory.field(tuple, name, index < type.arguments.size() ? type.arguments[index] : nullptr);
}

Rows utilityRows() {
  return {
      {"std::pair std::tuple", "(constructor)", "...", onClass<constructTuple>},
      {"std::pair std::tuple", "operator= (transfer)", "any", onClass<assignTuple>},
      {"std", "make_pair make_tuple tie forward_as_tuple", "...", makeTuple},
      {"std", "get", "any", get},
      {"std", "move forward as_const addressof", "any", returnArgument},
      {"std", "min max", "integer, integer", returnExtreme},
      {"std", "exchange", "any, any", exchangeObjects},
      {"std", "swap", "any, any", swapObjects},
      {"std", "...", "iterator, any, ...", algorithm},
  };
}

}  // namespace tensor_tidy::standard
