// ov::element::Type. The numbers of Type_t change between releases, so a Type holds the code of its Element.
#include "checker/libraries/openvino/openvino.h"

namespace tensor_tidy::openvino {
namespace {

struct NamedType {
  llvm::StringLiteral name;
  Element element;

  std::string enumerator() const { return "ov::element::Type_t::" + name.str(); }
  Poly code() const { return static_cast<std::int64_t>(element); }
};

constexpr auto kTypes = std::to_array<NamedType>({{"boolean", Element::Bool},
                                                  {"u8", Element::UInt8},
                                                  {"i8", Element::Int8},
                                                  {"u16", Element::UInt16},
                                                  {"i16", Element::Int16},
                                                  {"u32", Element::UInt32},
                                                  {"i32", Element::Int32},
                                                  {"u64", Element::UInt64},
                                                  {"i64", Element::Int64},
                                                  {"f16", Element::Float16},
                                                  {"bf16", Element::BFloat16},
                                                  {"f32", Element::Float32},
                                                  {"f64", Element::Float64}});

const NamedType* typeNamed(llvm::StringRef name) {
  return llvm::find_if(kTypes, [&](const NamedType& type) { return type.name == name; });
}

/// A type that is not listed, such as u4, keeps its number, beyond the codes of all elements.
constexpr std::int64_t kFirstUnlisted = 256;

Poly codeOfNumber(Call& call, const Poly& number) {
  if (!number.isConstant()) return call.solver.opaque(keyOf("type code"), number, 0, kNonNegative);
  for (const NamedType& type : kTypes) {
    if (call.machine.program.constant(type.enumerator()) == number.constant()) return type.code();
  }
  return number + kFirstUnlisted;
}

/// `==` and `switch` go through this.
bool convertToEnumerator(Call& call) {
  const Poly code = typeGiven(call, call.object);
  if (!code.isConstant()) return call.returns(call.solver.opaque(keyOf("type number"), code, 0, kNonNegative));
  const auto* type = std::ranges::find(kTypes, code, &NamedType::code);
  if (type == kTypes.end()) return call.returns(code - kFirstUnlisted);
  const std::optional<std::int64_t> number = call.machine.program.constant(type->enumerator());
  return !number || call.returns(Poly(*number));
}

bool compareTypes(Call& call) {
  const Poly left = typeGiven(call, call.hasSelf() ? call.object : call.arguments.front());
  const Operator op = call.is("operator==") ? Operator::Equal : Operator::NotEqual;
  return call.returns(call.solver.apply(op, left, typeGiven(call, call.arguments.back())));
}

bool assignType(Call& call) {
  call.memory.store(call.self, typeGiven(call, call.arguments[0]));
  return call.returnsSelf();
}

bool constructFromName(Call& call) {
  const auto* type = typeNamed(call.text(0).value_or(""));
  return type == kTypes.end() || call.returns(type->code());
}

bool returnTypeOf(Call& call) {
  const Type* type = call.function.templateArguments.empty() ? nullptr : call.function.templateArguments[0];
  if (!type || type->size != sizeOf(type->element)) return true;
  const auto* found =
      std::ranges::find(kTypes, type->element == Element::Char ? Element::Bool : type->element, &NamedType::element);
  return found == kTypes.end() || call.returns(found->code());
}

/// Answers a question about a type that is known.
template <std::int64_t (*Answer)(Element)>
bool ask(Call& call) {
  const Element element = elementByOwnCode(typeGiven(call, call.object).constant().value_or(0));
  return element == Element::Unknown || call.returns(Poly(Answer(element)));
}

std::int64_t bitsOf(Element element) { return sizeOf(element) * CHAR_BIT; }
std::int64_t isReal(Element element) { return isFloating(element); }
std::int64_t isIntegral(Element element) { return !isFloating(element); }

}  // namespace

Poly typeGiven(Call& call, const Argument& argument) {
  Memory& memory = call.memory;
  const PlaceId place =
      argument.isAddress ? memory.objectAt(memory.pointer(argument.value), argument.type) : PlaceId::None;
  const Value held = argument.isAddress ? memory.peek(place) : argument.value;
  if (!argument.type->isObject()) return codeOfNumber(call, memory.number(held));
  // The library's own constants, such as ov::element::f32, have no value here.
  const Variable* variable = std::holds_alternative<Unknown>(held) ? memory[place].variable : nullptr;
  if (variable && variable->isStatic && variable->isConst) {
    const auto* type = typeNamed(variable->name);
    if (type != kTypes.end()) return type->code();
  }
  return memory.number(held, kNonNegative);
}

std::vector<std::string> typeEnumerators() {
  std::vector<std::string> names;
  names.reserve(kTypes.size());
  for (const NamedType& type : kTypes) names.push_back(type.enumerator());
  return names;
}

Rows typeRows() {
  constexpr llvm::StringLiteral kType = "ov::element::Type";
  return {
      {kType, "(constructor)", "integer", assignType},
      {kType, "(constructor)", "std::basic_string", constructFromName},
      {kType, "(transfer)", "any", assignType},
      {kType, "(conversion)", "", convertToEnumerator},
      {kType, "operator== operator!=", "any", compareTypes},
      {kType, "size", "", ask<sizeOf>},
      {kType, "bitwidth", "", ask<bitsOf>},
      {kType, "is_real", "", ask<isReal>},
      {kType, "is_integral", "", ask<isIntegral>},
      {kType, "get_type_name to_string c_type_string is_signed is_integral_number is_quantized hash", "",
       Effect{Effect::Kind::Describes, kResult}},
      {"ov::element", "operator== operator!=", "any, any", compareTypes},
      {"ov::element", "operator<<", "std::basic_ostream, any", Effect{Effect::Kind::Describes, 0}},
      {"ov::element", "from", "", returnTypeOf},
  };
}

}  // namespace tensor_tidy::openvino
