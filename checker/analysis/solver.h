// Arithmetic and comparisons under what the current path knows.
#pragma once

#include "checker/analysis/state.h"

namespace tensor_tidy {

class Solver {
 public:
  Solver(Symbols& symbols, State& state, KeySource& keys) : symbols_(symbols), state_(state), keys_(keys) {}

  Poly fresh(Range range = {}) { return symbols_.get(keyOf(keys_.next(), range.low, range.high), range); }
  Poly resolve(const Poly& poly) const { return state_.constraints.resolve(poly); }
  std::optional<std::int64_t> constant(const Poly& poly) const { return resolve(poly).constant(); }
  View resolve(View view) const;
  Range rangeOf(const Poly& poly) const { return state_.constraints.rangeOf(symbols_, poly); }
  std::optional<bool> truthOf(const Poly& poly) const { return state_.constraints.truthOf(symbols_, poly); }
  bool areEqual(const Poly& a, const Poly& b) const { return truthOf(a - b) == false; }
  bool differ(const Poly& a, const Poly& b) const { return truthOf(a - b) == true; }
  /// Whether `a <= b` for every value that the path allows.
  bool provesAtMost(const Poly& a, const Poly& b) const { return provesNonNegative(resolve(b - a), 0); }
  /// Whether one size is above another, for all but degenerate inputs.
  bool exceeds(const Poly& a, const Poly& b) const;

  /// Ends the path when it contradicts the assumption.
  void assume(const Poly& value, bool nonzero);
  Poly apply(Operator op, const Poly& left, const Poly& right);
  /// A result that is not modelled, but is the same for the same operands.
  Poly opaque(Key operation, const Poly& left, const Poly& right, Range range = {}) const;
  /// The parts of `low + base * high`, when low is known to be less than the base.
  std::optional<std::pair<Poly, Poly>> unpack(const Poly& packed, std::int64_t base) const;

 private:
  bool provesNonNegative(const Poly& value, int depth) const;
  Poly compare(Relation relation, const Poly& subject);
  Poly divide(Operator op, const Poly& left, const Poly& right);

  Symbols& symbols_;
  State& state_;
  KeySource& keys_;
};

}  // namespace tensor_tidy
