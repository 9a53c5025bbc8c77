// Strings are followed for their text. As buffers of bytes they are sequences.
#include <llvm/Support/xxhash.h>

#include "checker/libraries/std/standard.h"

namespace tensor_tidy::standard {
namespace {

/// No library gives a string this many more characters than twice what it was asked for.
constexpr std::int64_t kMostSpareCharacters = 32;

bool takesText(const Call& call) {
  return call.size() > 0 && call.type(0).kind != Type::Kind::Integer && (call.size() == 1 || !call.isWritten(1));
}

bool constructString(Call& call, const Type& type) {
  if (call.size() > 0 && call.type(0).kind == Type::Kind::Integer) return false;
  storeText(call, call.self, type, takesText(call) ? call.text(0) : std::nullopt);
  return true;
}

bool compareWith(Call& call, const Type& type) {
  const std::optional<std::string>& text = call.memory[call.memory.sequence(call.self, &type).buffer].text;
  return text && call.text(0) && call.returns(Poly(text->compare(*call.text(0))));
}

/// The text would no longer be what the string holds.
bool changeString(Call& call) { return call.treatAsOpaque(false); }

bool assignText(Call& call, const Type& type) {
  if (call.isConstructor() || call.function.transfer == Function::Transfer::Move) return false;
  if (!takesText(call)) return changeString(call);
  const std::optional<std::string> text = call.text(0);
  call.memory.forget(call.self);
  storeText(call, call.self, type, text);
  return call.returnsSelf();
}

/// The least size that the call needs room for.
Poly sizeAfter(Call& call, const Poly& size) {
  if (call.is({"resize", "reserve"})) return call.number(0);
  if (call.size() == 2 && call.is("append")) {
    const bool isCounted = call.type(1).kind == Type::Kind::Integer && call.type(0).kind == Type::Kind::Pointer;
    return size + (call.type(0).kind == Type::Kind::Integer ? call.number(0) : isCounted ? call.number(1) : 0);
  }
  return size + (call.size() == 1 ? std::ssize(call.text(0).value_or("")) : 0);
}

bool growString(Call& call, const Type& type) {
  const Sequence old = call.memory.sequence(call.self, &type);
  if (old.capacity && call.solver.exceeds(sizeAfter(call, old.size), *old.capacity * 2 + kMostSpareCharacters))
    call.memory.destroy(old.buffer, Death::Cause::Reallocated);
  return changeString(call);
}

bool concatenate(Call& call) {
  const Type& result = *call.function.result;
  if (!result.as("std::basic_string") || !call.text(0) || !call.text(1)) return false;
  const std::string text = *call.text(0) + *call.text(1);
  const PlaceId buffer = call.memory.create({.isBlock = true, .elementType = result.target, .text = text});
  return call.returns(Sequence{buffer, std::ssize(text), {}});
}

bool compareStrings(Call& call) {
  const Operator op = call.is("operator==") ? Operator::Equal : Operator::NotEqual;
  return call.returns(call.solver.apply(op, numberFor(call, 0), numberFor(call, 1)));
}

}  // namespace

Poly numberFor(llvm::StringRef text) { return static_cast<std::int64_t>(llvm::xxh3_64bits(text) >> 8); }

Poly numberFor(Call& call, std::size_t index) {
  if (const std::optional<std::string> text = call.text(index)) return numberFor(*text);
  if (call.type(index).kind == Type::Kind::Integer) return call.number(index);
  const Value key = call.value(index);
  const auto* string = std::get_if<Sequence>(&key);
  return string ? call.machine.symbols.get(keyOf(string->buffer, 'k')) : call.solver.fresh();
}

void storeText(Call& call, PlaceId string, const Type& type, std::optional<std::string> text) {
  const Poly size = text ? Poly(std::ssize(*text)) : call.solver.fresh(kNonNegative);
  const PlaceId buffer = call.memory.create(
      {.isBlock = true, .elementType = type.target, .allocator = Allocator::Container, .text = std::move(text)});
  call.memory.storeSequence(string, {buffer, size, std::nullopt});
}

Rows stringRows() {
  constexpr llvm::StringLiteral kString = "std::basic_string";
  constexpr llvm::StringLiteral kEquality = "operator== operator!=";
  return {
      {kString, "(constructor)", "...", onClass<constructString>},
      {kString, "compare", "any", onClass<compareWith>},
      {kString, "operator= (transfer)", "any", onClass<assignText>},
      {kString, "resize reserve append operator+=", "any, ...", onClass<growString>},
      {kString, "push_back pop_back clear erase assign insert replace shrink_to_fit swap", "...", changeString},
      {"std", "operator+", "any, any", concatenate},
      {"std", kEquality, "std::basic_string, any", compareStrings},
      {"std", kEquality, "any, std::basic_string", compareStrings},
      {"std", kEquality, "std::basic_string_view, any", compareStrings},
  };
}

}  // namespace tensor_tidy::standard
