// What holds of each symbol on every path.
#pragma once

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringRef.h>

#include <deque>
#include <string>
#include <unordered_map>

#include "checker/analysis/polynomial.h"
#include "checker/analysis/reasons.h"

namespace tensor_tidy {

/// Both ends are included. The extremes of int64 stand for no bound.
struct Range {
  std::int64_t low = INT64_MIN;
  std::int64_t high = INT64_MAX;
  bool operator==(const Range&) const = default;
};

constexpr Range kNonNegative{0, INT64_MAX};
constexpr Range kBoolean{0, 1};

enum class Relation : std::uint8_t { None, IsZero, IsNonNegative };

struct SymbolInfo {
  Range range;
  std::string name;
  ReasonId reason = ReasonId::None;
  /// For the result of arithmetic that is not modelled, the symbols in its operands.
  llvm::SmallVector<Symbol, 2> operands;
  /// A comparison's result is a symbol that is 1 when `subject` stands in this relation.
  Relation relation = Relation::None;
  Poly subject;
  /// The program has compared it, or has shown its holder to code that may have.
  bool tested = false;
  /// It takes every value in its range, as a loop's count does.
  bool isSwept = false;
  /// A number that the first function was given, as an argument or in a field.
  bool isInput = false;
  /// A fact of the machine that the program runs on.
  bool isEnvironment = false;
  /// A remainder, a padding or the like, for which zero is no degenerate value.
  bool isOftenZero = false;
  /// A size or a count, or whether there is any: as opposed to a flag, or a code for a dtype or a device.
  bool isQuantity = false;
  /// The length of a container, or a size of a tensor or an image.
  bool isDimension = false;
};

/// A symbol that stands for a quotient or a remainder by a positive constant.
struct Division {
  Poly result;
  Poly dividend;
  std::int64_t divisor = 1;
  bool isRemainder = false;
};

class Symbols {
 public:
  /// The same identity always gives the same symbol, so asking for one changes nothing that a path can see.
  Poly get(const Unknown& identity, Range range = {}) const;
  Poly get(Key key, Range range = {}) const { return get({key, reasons.current}, range); }
  /// The result of an operation that is not modelled.
  Poly derive(Key operation, const Poly& left, const Poly& right, Range range) const;
  bool has(Key key) const { return byKey_.contains(key); }
  Poly comparison(Relation relation, const Poly& subject);

  const SymbolInfo& operator[](Symbol symbol) const { return infos_[static_cast<std::size_t>(symbol)]; }
  void markTested(const Poly& poly);
  void markSwept(const Poly& symbol) { at(*symbol.symbol()).isSwept = true; }
  void markInput(const Poly& poly);
  void markEnvironment(const Poly& symbol) { at(*symbol.symbol()).isEnvironment = true; }
  void markOftenZero(const Poly& symbol) { at(*symbol.symbol()).isOftenZero = true; }
  /// These return the symbol.
  Poly markQuantity(Poly symbol) const;
  Poly markDimension(Poly symbol) const;
  bool isInput(const Poly& poly) const { return poly.symbol() && reasons[at(*poly.symbol()).reason].isOfAnInput(); }
  /// Whether the value is made only of inputs, loop counts and the environment, which vary apart from all else.
  bool isFree(const Poly& poly) const;
  /// Visits the symbols in the value, and those that they were compared with or worked out from.
  void forEachWithin(const Poly& poly, llvm::function_ref<void(Symbol)> visit) const;
  /// Names a lone symbol for messages, unless it has a name.
  void name(const Poly& poly, llvm::StringRef name);
  /// Whether each symbol in it has a name that the user would know.
  bool canSpell(const Poly& poly) const;
  /// "unknown" when it cannot be spelt.
  std::string spell(const Poly& poly) const;
  std::string spell(const Shape& shape) const;

  Reasons reasons;
  llvm::MapVector<Symbol, Division> divisions;

 private:
  SymbolInfo& at(Symbol symbol) const { return infos_[static_cast<std::size_t>(symbol)]; }

  mutable std::deque<SymbolInfo> infos_;
  mutable std::unordered_map<Key, Symbol> byKey_;
};

}  // namespace tensor_tidy
