#include "checker/analysis/solver.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

namespace tensor_tidy {
namespace {

constexpr std::size_t kMaxComplexity = 24;
/// One for each index of an element, in as many nested loops.
constexpr int kMaxBoundsSubstituted = 4;
constexpr std::int64_t kMaxShift = 62;

}  // namespace

View Solver::resolve(View view) const {
  view.typeCode = resolve(view.typeCode);
  view.device = resolve(view.device);
  view.offset = resolve(view.offset);
  if (view.shape) {
    for (Poly& size : *view.shape) size = resolve(size);
  }
  for (Poly& stride : view.strides) stride = resolve(stride);
  return view;
}

bool Solver::provesNonNegative(const Poly& value, int depth) const {
  if (rangeOf(value).low >= 0) return true;
  // With each symbol counted from its least value, a sum of terms that are all positive is at least its constant.
  std::deque<Poly> shifted;
  bool isBoundedBelow = true;
  const Poly fromLeast = value.substitute([&](Symbol symbol) -> const Poly* {
    const std::int64_t least = rangeOf(Poly(symbol)).low;
    isBoundedBelow &= least >= 0 && least <= INT32_MAX;
    return isBoundedBelow ? &shifted.emplace_back(Poly(symbol) + least) : nullptr;
  });
  if (!isBoundedBelow) return false;
  const auto isNegative = [](const Poly::Term& term) { return term.coefficient < 0; };
  if (fromLeast.constantTerm() >= 0 && llvm::none_of(fromLeast.terms(), isNegative)) return true;
  if (depth == kMaxBoundsSubstituted) return false;
  // A symbol that only takes away does its worst at its bound, as `i` in `n - 1 - i`.
  for (const Poly::Term& term : llvm::make_filter_range(value.terms(), isNegative)) {
    for (const Symbol symbol : term.factors) {
      const auto adds = [&](const Poly::Term& other) {
        return !isNegative(other) && llvm::is_contained(other.factors, symbol);
      };
      if (llvm::any_of(value.terms(), adds)) continue;
      for (const Poly& bound : state_.constraints.upperBoundsOf(symbol)) {
        const Poly worst = value.substitute([&](Symbol other) { return other == symbol ? &bound : nullptr; });
        if (worst.complexity() <= kMaxComplexity && provesNonNegative(worst, depth + 1)) return true;
      }
    }
  }
  return false;
}

bool Solver::exceeds(const Poly& a, const Poly& b) const {
  const Poly excess = resolve(a - b);
  const Range range = rangeOf(excess);
  // `m` is a size in `n * m`, and in `n + m` when the other side has it too. A caller may pass any `m`.
  // But in `n + delta()` against `n`, the result of the call may never be positive.
  const auto isMadeAsSize = [&](Symbol symbol) {
    const auto adds = [&](const Poly::Term& term) {
      return term.coefficient > 0 && llvm::is_contained(term.factors, symbol);
    };
    const SymbolInfo& info = symbols_[symbol];
    return info.isSwept || info.isDimension || info.isInput || resolve(a).dividedBy(Poly(symbol)) ||
           llvm::any_of(resolve(b).terms(), adds);
  };
  const auto isSize = [&](const Poly::Term& term) {
    Poly product = 1;
    for (const Symbol factor : term.factors) {
      if (symbols_[factor].isOftenZero || !isMadeAsSize(factor) || rangeOf(Poly(factor)).high <= 0) return false;
      product = product * Poly(factor);
    }
    return rangeOf(product).high > 0;
  };
  return range.low > 0 || (range.high > 0 && excess.isPositiveForSizes() && llvm::all_of(excess.terms(), isSize));
}

void Solver::assume(const Poly& value, bool nonzero) {
  if (!state_.constraints.assume(symbols_, value, nonzero)) state_.hasEnded = true;
}

Poly Solver::opaque(Key operation, const Poly& left, const Poly& right, Range range) const {
  return symbols_.derive(operation, resolve(left), resolve(right), range);
}

std::optional<std::pair<Poly, Poly>> Solver::unpack(const Poly& packed, std::int64_t base) const {
  const Poly resolved = resolve(packed);
  Poly high = llvm::divideFloorSigned(resolved.constantTerm(), base);
  for (const Poly::Term& term : resolved.terms()) {
    if (term.coefficient % base == 0 && term.factors.size() == 1)
      high = high + Poly(term.factors[0]) * (term.coefficient / base);
  }
  const Poly low = resolved - high * base;
  const Range range = rangeOf(low);
  return range.low >= 0 && range.high < base ? std::optional(std::pair(low, high)) : std::nullopt;
}

Poly Solver::compare(Relation relation, const Poly& subject) {
  // Negating a comparison tests nothing more.
  const bool isNegation = relation == Relation::IsZero && subject.terms().size() == 1 &&
                          symbols_[subject.terms()[0].factors[0]].relation != Relation::None;
  if (!isNegation) symbols_.markTested(subject);
  if (const std::optional<std::int64_t> value = subject.constant()) {
    return relation == Relation::IsZero ? *value == 0 : *value >= 0;
  }
  const Poly result = symbols_.comparison(relation, subject);
  const std::optional<bool> known = truthOf(result);
  return known ? Poly(*known) : result;
}

Poly Solver::divide(Operator op, const Poly& left, const Poly& right) {
  if (const std::optional<Poly> quotient = left.dividedBy(right)) return op == Operator::Divide ? *quotient : 0;
  if (left.isConstant() && right.isConstant() && right != 0 && right != -1) {
    const std::int64_t a = left.constantTerm();
    const std::int64_t b = right.constantTerm();
    return op == Operator::Divide ? a / b : a % b;
  }
  const std::int64_t divisor = right.constant().value_or(0);
  const bool isRemainder = op == Operator::Remainder;
  Range range = isRemainder && divisor > 0 ? Range{1 - divisor, divisor - 1} : Range{};
  if (rangeOf(left).low >= 0 && rangeOf(right).low >= 0) range.low = 0;
  Poly result = opaque(keyOf(op), left, right, range);
  if (isRemainder) symbols_.markOftenZero(result);
  if (divisor > 0) symbols_.divisions.try_emplace(*result.symbol(), Division{result, left, divisor, isRemainder});
  return result;
}

Poly Solver::apply(Operator op, const Poly& leftOperand, const Poly& rightOperand) {
  const Poly left = resolve(leftOperand);
  const Poly right = resolve(rightOperand);
  const auto bounded = [&](const Poly& result) {
    return result.complexity() <= kMaxComplexity ? result : opaque(keyOf(op), left, right);
  };
  const std::int64_t a = left.constantTerm();
  const std::int64_t b = right.constantTerm();
  const bool areConstant = left.isConstant() && right.isConstant();
  const bool isShift = right.isConstant() && b >= 0 && b <= kMaxShift;
  switch (op) {
    case Operator::Add:
      return bounded(left + right);
    case Operator::Subtract:
      return bounded(left - right);
    case Operator::Multiply:
      return bounded(left * right);
    case Operator::Divide:
    case Operator::Remainder:
      return divide(op, left, right);
    case Operator::Equal:
      return compare(Relation::IsZero, left - right);
    case Operator::NotEqual:
      return 1 - compare(Relation::IsZero, left - right);
    case Operator::Less:
      return compare(Relation::IsNonNegative, right - left - 1);
    case Operator::LessEqual:
      return compare(Relation::IsNonNegative, right - left);
    case Operator::Greater:
      return compare(Relation::IsNonNegative, left - right - 1);
    case Operator::GreaterEqual:
      return compare(Relation::IsNonNegative, left - right);
    case Operator::ShiftLeft:
      if (isShift) return left * (std::int64_t{1} << b);
      break;
    case Operator::ShiftRight:
      if (isShift && areConstant) return a >> b;
      if (const auto fields = isShift ? unpack(left, std::int64_t{1} << b) : std::nullopt) return fields->second;
      break;
    case Operator::And:
      if (areConstant) return a & b;
      if (right.isConstant() && b > 0 && b < INT64_MAX && (b & (b + 1)) == 0) {
        if (const auto fields = unpack(left, b + 1)) return fields->first;
      }
      break;
    case Operator::Or:
      if (areConstant) return a | b;
      break;
    case Operator::Xor:
      if (areConstant) return a ^ b;
      break;
  }
  return opaque(keyOf(op), left, right);
}

}  // namespace tensor_tidy
