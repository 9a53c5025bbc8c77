// What all ranges share: size, data, indexing and iteration.
#include "checker/libraries/std/standard.h"

namespace tensor_tidy::standard {
namespace {

/// The elements of the range that the method is called on.
std::optional<Span> rangeOf(Call& call, const Type& type) {
  if (type.kind == Type::Kind::Array) return Span{{call.self}, type.count};
  if (type.role == Type::Role::Span) {
    const std::optional<Span> span = call.machine.elementsOf(call.self, &type);
    if (span && !call.is({"size", "empty"}) && borrows(*span)) call.machine.emit(Use{*span, call.self});
    return span;
  }
  const Sequence sequence = sequenceAt(call.machine, call.self, type);
  return Span{{sequence.buffer}, sequence.size};
}

bool accessOwn(Call& call, const Type& type) {
  const std::optional<Span> range = rangeOf(call, type);
  return range && modelElementAccess(call, *range, type.target);
}

bool accessGiven(Call& call) {
  if (call.type(0).role == Type::Role::Sequence) sequenceAt(call.machine, call.place(0), call.type(0));
  const std::optional<Span> range = call.machine.elementsOf(call.place(0), &call.type(0));
  return range && modelElementAccess(call, *range, call.type(0).target);
}

bool convertToSpan(Call& call, const Type& type) {
  return call.function.result->role == Type::Role::Span && call.returns(*rangeOf(call, type));
}

bool copyToVector(Call& call, const Type& type) {
  const std::optional<Span> span = rangeOf(call, type);
  if (span) fillSequence(call, call.result, type.target, *span, type.target);
  return span.has_value();
}

bool returnSubspan(Call& call, const Type& type) {
  std::optional<Span> rest = rangeOf(call, type);
  if (!rest) return false;
  rest->data = rest->data.plus(call.number(0) * type.target->stride());
  rest->size = call.size() == 2 && call.isWritten(1) ? call.number(1) : rest->size - call.number(0);
  return call.returns(*rest);
}

/// Any other method of an array reference reads its elements, and is opaque.
bool readSpan(Call& call, const Type& type) {
  if (!call.isConstructor()) rangeOf(call, type);
  return false;
}

}  // namespace

bool modelElementAccess(Call& call, const Span& range, const Type* element) {
  const auto at = [&](const Poly& index) { return range.data.plus(index * element->stride()); };
  if (call.is({"size", "length"})) return call.returns(range.size);
  if (call.is("empty")) return call.returns(call.solver.apply(Operator::Equal, range.size, 0));
  if (call.is({"data", "c_str", "begin", "cbegin", "end", "cend"})) {
    const Type& result = *call.function.result;
    if (result.kind != Type::Kind::Pointer && result.role != Type::Role::Iterator) return false;
    return call.returns(at(call.is({"end", "cend"}) ? range.size : 0));
  }
  // A reverse iterator is kept as the address of its element.
  if (call.is({"rbegin", "crbegin", "rend", "crend"}) && call.function.result->role == Type::Role::Iterator) {
    return call.returns(at(call.is({"rend", "crend"}) ? -1 : range.size - 1));
  }
  const bool isIndexed = call.is({"operator[]", "at"}) && call.size() == 1;
  if (!isIndexed && !call.is({"front", "back", "top"})) return false;
  const Pointer pointer = at(isIndexed ? call.number(0) : call.is("front") ? 0 : range.size - 1);
  if (!call.function.result->isAddress()) return call.returnsObject(call.memory.objectAt(pointer, element));
  call.returned = pointer;
  return true;
}

Rows rangeRows() {
  constexpr llvm::StringLiteral kRanges = "<sequence> <span> <array>";
  return {
      {kRanges, "size length empty data c_str begin cbegin end cend rbegin crbegin rend crend front back top", "",
       onClass<accessOwn>},
      {kRanges, "operator[] at", "integer", onClass<accessOwn>},
      {"std", "begin end cbegin cend data size empty", "object", accessGiven},
      {"<sequence>", "(conversion)", "", onClass<convertToSpan>},
      {"<span>", "vec", "", onClass<copyToVector>},
      {"<span>", "slice subspan", "integer, ...", onClass<returnSubspan>},
      {"<span>", "...", "...", onClass<readSpan>},
  };
}

}  // namespace tensor_tidy::standard
