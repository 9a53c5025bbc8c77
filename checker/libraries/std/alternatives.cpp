// optional and variant.
#include "checker/libraries/std/standard.h"

namespace tensor_tidy::standard {
namespace {

PlaceId flagOf(Memory& memory, PlaceId optional) { return memory.field(optional, "$has"); }

PlaceId indexOf(Memory& memory, PlaceId variant) { return memory.field(variant, "$index"); }

std::optional<std::size_t> alternativeOf(const Type& variant, const Type* type) {
  const auto found = llvm::find(variant.arguments, type);
  return found == variant.arguments.end() ? std::nullopt : std::optional(found - variant.arguments.begin());
}

bool returnValue(Call& call, const Type& type) {
  return isOptional(type) && call.returnsObject(call.memory.field(call.self, "$value", type.arguments[0]));
}

bool returnHasValue(Call& call) { return call.returns(call.memory.number(flagOf(call.memory, call.self), kBoolean)); }

bool setOptional(Call& call, const Type& type) {
  if (!isOptional(type)) return false;
  Memory& memory = call.memory;
  const PlaceId value = memory.field(call.self, "$value", type.arguments[0]);
  if (call.size() > 0 && (isOptional(call.type(0)) || call.type(0).name == "std::in_place_t")) return false;
  const bool isEmpty =
      call.size() == 0 ? !call.is("emplace") : llvm::StringRef(call.type(0).name).ends_with("nullopt_t");
  if (isEmpty || call.is("emplace")) memory.reset(value, Death::Cause::Replaced);
  if (!isEmpty) call.runner.construct(value, *type.arguments[0], call.arguments);
  memory.store(flagOf(memory, call.self), Poly(!isEmpty));
  return call.isConstructor() || (call.is("emplace") ? call.returnsObject(value) : call.returnsSelf());
}

bool returnIndex(Call& call) { return call.returns(call.memory.number(indexOf(call.memory, call.self), kNonNegative)); }

bool setVariant(Call& call, const Type& type) {
  Memory& memory = call.memory;
  const std::optional<std::size_t> index = alternativeOf(type, &call.type(0));
  if (!index) return false;
  const PlaceId held = tupleElement(memory, call.self, type, *index);
  call.passTo(held, 0);
  for (const PlaceId other : memory.partsOf(call.self)) {
    if (other != held) memory.reset(other, Death::Cause::Replaced);
  }
  memory.store(indexOf(memory, call.self), Poly(static_cast<std::int64_t>(*index)));
  return call.isConstructor() || call.returnsSelf();
}

bool readVariant(Call& call) {
  const Function& function = call.function;
  const Type& type = call.is("get_if") && call.type(0).target ? *call.type(0).target : call.type(0);
  if (type.name != "std::variant") return false;
  const std::optional<std::size_t> index = function.numberArguments.empty()
                                               ? alternativeOf(type, function.templateArguments[0])
                                               : function.numberArguments[0];
  if (!index) return false;
  const PlaceId variant = call.is("get_if") ? call.memory.objectAt(call.pointer(0), &type) : call.place(0);
  const Poly holds = call.solver.apply(Operator::Equal, call.memory.number(indexOf(call.memory, variant), kNonNegative),
                                       static_cast<std::int64_t>(*index));
  if (call.is("holds_alternative")) return call.returns(holds);
  call.returned = call.is("get") || call.machine.branch(holds)
                      ? Pointer{tupleElement(call.memory, variant, type, *index)}
                      : Pointer{};
  return true;
}

}  // namespace

bool isOptional(const Type& type) {
  // LibTorch 1 has its own copy of the class.
  return (type.name == "std::optional" || type.name == "c10::optional") && !type.arguments.empty();
}

bool surelyHasValue(Memory& memory, PlaceId optional) { return memory.number(flagOf(memory, optional), kBoolean) == 1; }

std::optional<PlaceId> optionalValue(Memory& memory, PlaceId optional, const Type& type) {
  if (memory.number(flagOf(memory, optional), kBoolean) == 0) return {};
  return memory.field(optional, "$value", type.arguments[0]);
}

Rows alternativeRows() {
  constexpr llvm::StringLiteral kOptional = "std::optional c10::optional";
  return {
      {kOptional, "value operator* operator->", "", onClass<returnValue>},
      {kOptional, "has_value (conversion)", "", returnHasValue},
      {kOptional, "(constructor) operator= emplace reset", "...", onClass<setOptional>},
      {"std::variant", "index", "", returnIndex},
      {"std::variant", "(constructor) operator=", "any", onClass<setVariant>},
      {"std", "get holds_alternative", "std::variant", readVariant},
      {"std", "get_if", "pointer", readVariant},
  };
}

}  // namespace tensor_tidy::standard
