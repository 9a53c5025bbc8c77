// What the branches taken on one path say about symbols: equalities, ranges and excluded values.
#pragma once

#include <memory>
#include <vector>

#include "checker/analysis/symbols.h"

namespace tensor_tidy {

class Constraints {
 public:
  /// Replaces the symbols whose value is known.
  Poly resolve(const Poly& poly) const;
  Range rangeOf(const Symbols& symbols, const Poly& poly) const;
  /// Whether the value is nonzero, when the path decides that.
  std::optional<bool> truthOf(const Symbols& symbols, const Poly& value) const;
  /// Whether a branch on this path has narrowed the symbol.
  bool narrows(const Poly& symbol) const { return resolve(symbol) != symbol || factAbout(symbol); }
  /// Whether the path knows anything of the symbol but bounds of its own.
  bool entangles(Symbol symbol) const;
  /// Whether this path is taken only for some values of the inputs.
  bool narrowsInputs(const Symbols& symbols) const;
  /// False when the path turns out to be impossible.
  bool assume(const Symbols& symbols, const Poly& value, bool nonzero);
  /// Takes back what one test, which led from `before` to `after`, added.
  void loosen(const Constraints& before, const Constraints& after);
  /// The values that the symbol is known not to exceed, in terms of other symbols.
  std::vector<Poly> upperBoundsOf(Symbol symbol) const;
  /// Keeps what also holds on the other path.
  void intersect(const Symbols& symbols, const Constraints& other);

 private:
  struct Fact {
    Poly subject;  ///< Has no constant term, and a positive first coefficient.
    Range range;
    std::vector<std::int64_t> excluded;
    bool operator==(const Fact&) const = default;
  };
  struct Equality {
    Symbol symbol;
    Poly value;
  };

  const Fact* factAbout(const Poly& subject) const;
  /// The few values that the symbol has on this path or the other.
  std::optional<Fact> eitherValue(const Symbols& symbols, Symbol symbol, const Constraints& other) const;
  bool restrict(const Symbols& symbols, const Poly& poly, Range range, bool excludeZero);
  bool assumeZero(const Symbols& symbols, const Poly& poly);
  bool bind(const Symbols& symbols, Symbol symbol, const Poly& value);

  std::vector<std::shared_ptr<const Fact>> facts_;
  std::vector<std::shared_ptr<const Equality>> equalities_;
};

}  // namespace tensor_tidy
