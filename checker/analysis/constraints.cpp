#include "checker/analysis/constraints.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace tensor_tidy {
namespace {

// The oldest entries make room, which keeps a path's cost independent of its length.
constexpr std::size_t kMaxEntries = 96;
constexpr std::size_t kMaxBoundComplexity = 8;
constexpr std::int64_t kMaxEnumerator = 64;

std::int64_t saturate(__int128 value) {
  return static_cast<std::int64_t>(std::clamp<__int128>(value, INT64_MIN, INT64_MAX));
}

Range operator+(Range a, Range b) {
  return {a.low == INT64_MIN || b.low == INT64_MIN ? INT64_MIN : saturate(static_cast<__int128>(a.low) + b.low),
          a.high == INT64_MAX || b.high == INT64_MAX ? INT64_MAX : saturate(static_cast<__int128>(a.high) + b.high)};
}

std::int64_t multiplyBounds(std::int64_t a, std::int64_t b) {
  const auto isUnbounded = [](std::int64_t bound) { return bound == INT64_MIN || bound == INT64_MAX; };
  if (a == 0 || b == 0) return 0;
  if (isUnbounded(a) || isUnbounded(b)) return (a < 0) == (b < 0) ? INT64_MAX : INT64_MIN;
  return saturate(static_cast<__int128>(a) * b);
}

Range operator*(Range a, Range b) {
  const auto [low, high] = std::minmax({multiplyBounds(a.low, b.low), multiplyBounds(a.low, b.high),
                                        multiplyBounds(a.high, b.low), multiplyBounds(a.high, b.high)});
  return {low, high};
}

Range exactly(std::int64_t value) { return {value, value}; }
Range overlap(Range a, Range b) { return {std::max(a.low, b.low), std::min(a.high, b.high)}; }

/// A polynomial as sign * subject + offset.
struct Normal {
  Poly subject;
  std::int64_t sign;
  std::int64_t offset;

  explicit Normal(const Poly& poly) : sign(poly.terms()[0].coefficient < 0 ? -1 : 1), offset(poly.constantTerm()) {
    subject = (poly - offset) * sign;
  }
  Range toSubject(Range range) const { return (range + exactly(offset) * exactly(-1)) * exactly(sign); }
  Range fromSubject(Range range) const { return range * exactly(sign) + exactly(offset); }
  std::int64_t root() const { return toSubject(exactly(0)).low; }
};

template <typename Entry>
void append(std::vector<std::shared_ptr<const Entry>>& entries, Entry entry) {
  if (entries.size() == kMaxEntries) entries.erase(entries.begin());
  entries.push_back(std::make_shared<const Entry>(std::move(entry)));
}

/// The comparison that the value is, or is the negation of.
const SymbolInfo* comparisonIn(const Symbols& symbols, const Poly& value, bool& negated) {
  negated = !value.symbol();
  const std::optional<Symbol> symbol = negated ? (1 - value).symbol() : value.symbol();
  return symbol && symbols[*symbol].relation != Relation::None ? &symbols[*symbol] : nullptr;
}

}  // namespace

Poly Constraints::resolve(const Poly& poly) const {
  if (equalities_.empty()) return poly;
  return poly.substitute([&](Symbol symbol) -> const Poly* {
    const auto found = llvm::find_if(equalities_, [&](const auto& equality) { return equality->symbol == symbol; });
    return found == equalities_.end() ? nullptr : &(*found)->value;
  });
}

const Constraints::Fact* Constraints::factAbout(const Poly& subject) const {
  const auto found = llvm::find_if(facts_, [&](const auto& fact) { return fact->subject == subject; });
  return found == facts_.end() ? nullptr : found->get();
}

bool Constraints::entangles(Symbol symbol) const {
  return llvm::any_of(facts_, [&](const auto& fact) {
    return fact->subject.mentions(symbol) && (fact->subject.terms().size() > 1 || !fact->excluded.empty());
  });
}

bool Constraints::narrowsInputs(const Symbols& symbols) const {
  const auto isInput = [&](Symbol symbol) { return symbols[symbol].isInput; };
  const auto mentionsInput = [&](const Poly::Term& term) { return llvm::any_of(term.factors, isInput); };
  return llvm::any_of(equalities_, [&](const auto& equality) { return isInput(equality->symbol); }) ||
         llvm::any_of(facts_, [&](const auto& fact) { return llvm::any_of(fact->subject.terms(), mentionsInput); });
}

Range Constraints::rangeOf(const Symbols& symbols, const Poly& poly) const {
  const Poly resolved = resolve(poly);
  Range sum = exactly(resolved.constantTerm());
  if (resolved.isConstant()) return sum;
  for (const Poly::Term& term : resolved.terms()) {
    Range product = exactly(term.coefficient);
    for (const Symbol factor : term.factors) {
      const Fact* fact = factAbout(Poly(factor));
      product = product * overlap(symbols[factor].range, fact ? fact->range : Range{});
    }
    sum = sum + product;
  }
  const Normal normal(resolved);
  const Fact* fact = factAbout(normal.subject);
  return fact ? overlap(sum, normal.fromSubject(fact->range)) : sum;
}

std::optional<bool> Constraints::truthOf(const Symbols& symbols, const Poly& value) const {
  const Poly resolved = resolve(value);
  if (resolved.isConstant()) return resolved != 0;
  bool negated = false;
  if (const SymbolInfo* comparison = comparisonIn(symbols, resolved, negated)) {
    if (comparison->relation == Relation::IsZero) {
      const std::optional<bool> nonzero = truthOf(symbols, comparison->subject);
      return nonzero ? std::optional(*nonzero == negated) : std::nullopt;
    }
    const Range range = rangeOf(symbols, comparison->subject);
    if (range.low >= 0) return !negated;
    return range.high < 0 ? std::optional(negated) : std::nullopt;
  }
  const Range range = rangeOf(symbols, resolved);
  if (range.low > 0 || range.high < 0) return true;
  if (range == exactly(0)) return false;
  const Normal normal(resolved);
  const Fact* fact = factAbout(normal.subject);
  if (fact && llvm::is_contained(fact->excluded, normal.root())) return true;
  return {};
}

bool Constraints::assume(const Symbols& symbols, const Poly& value, bool nonzero) {
  if (const std::optional<bool> known = truthOf(symbols, value)) return *known == nonzero;
  const Poly resolved = resolve(value);
  bool negated = false;
  if (const SymbolInfo* comparison = comparisonIn(symbols, resolved, negated)) {
    const bool holds = nonzero != negated;
    if (comparison->relation == Relation::IsZero) return assume(symbols, comparison->subject, !holds);
    if (!restrict(symbols, comparison->subject, holds ? kNonNegative : Range{INT64_MIN, -1}, false)) return false;
    const Poly subject = resolve(comparison->subject);
    const Range range = rangeOf(symbols, subject);
    return subject.isConstant() || range.low != range.high || assumeZero(symbols, subject - range.low);
  }
  return nonzero ? restrict(symbols, resolved, {}, true) : assumeZero(symbols, resolved);
}

bool Constraints::restrict(const Symbols& symbols, const Poly& poly, Range range, bool excludeZero) {
  const Poly resolved = resolve(poly);
  range = overlap(range, rangeOf(symbols, resolved));
  if (excludeZero && range.low == 0) ++range.low;
  if (excludeZero && range.high == 0) --range.high;
  if (range.low > range.high) return false;
  if (resolved.isConstant()) return true;

  const Normal normal(resolved);
  Fact fact{normal.subject, normal.toSubject(range), {}};
  if (const Fact* old = factAbout(normal.subject)) {
    fact.excluded = old->excluded;
    llvm::erase_if(facts_, [&](const auto& entry) { return entry.get() == old; });
  }
  if (excludeZero) fact.excluded.push_back(normal.root());
  while (fact.range.low < fact.range.high && llvm::is_contained(fact.excluded, fact.range.low)) ++fact.range.low;
  while (fact.range.low < fact.range.high && llvm::is_contained(fact.excluded, fact.range.high)) --fact.range.high;
  const Range narrowed = fact.range;
  const std::optional<Symbol> symbol = fact.subject.symbol();
  append(facts_, std::move(fact));
  return symbol && narrowed.low == narrowed.high ? bind(symbols, *symbol, narrowed.low) : true;
}

bool Constraints::assumeZero(const Symbols& symbols, const Poly& poly) {
  const llvm::ArrayRef<Poly::Term> terms = poly.terms();
  const auto isLinear = [](const Poly::Term& term) { return term.factors.size() == 1; };
  if (terms.size() == 1 && isLinear(terms[0])) {
    const std::optional<Poly> root = Poly(poly.constantTerm()).dividedBy(Poly(terms[0].coefficient) * -1);
    return root && bind(symbols, terms[0].factors[0], *root);
  }
  // Two fields packed into one number, such as low + 8 * high, are both fixed by its value.
  if (terms.size() == 2 && llvm::all_of(terms, isLinear) && poly.constantTerm() <= 0) {
    for (const bool swapped : {false, true}) {
      const Poly::Term& low = terms[swapped];
      const Poly::Term& high = terms[!swapped];
      const Range range = symbols[low.factors[0]].range;
      if (low.coefficient != 1 || range.low != 0 || range.high >= high.coefficient) continue;
      return bind(symbols, low.factors[0], -(poly.constantTerm() % high.coefficient)) &&
             bind(symbols, high.factors[0], -(poly.constantTerm() / high.coefficient));
    }
  }
  for (const Poly::Term& term : llvm::reverse(terms)) {
    if (!isLinear(term) || (term.coefficient != 1 && term.coefficient != -1)) continue;
    const Poly value = Poly(term.factors[0]) - poly * term.coefficient;
    if (!value.mentions(term.factors[0]) && value.complexity() <= kMaxBoundComplexity) {
      return bind(symbols, term.factors[0], value);
    }
  }
  return restrict(symbols, poly, exactly(0), false);
}

bool Constraints::bind(const Symbols& symbols, Symbol symbol, const Poly& value) {
  if (resolve(Poly(symbol)) != Poly(symbol)) return assume(symbols, Poly(symbol) - value, false);
  const Poly bound = resolve(value);
  for (auto& equality : equalities_) {
    if (!equality->value.mentions(symbol)) continue;
    const Poly updated = equality->value.substitute([&](Symbol other) { return other == symbol ? &bound : nullptr; });
    equality = std::make_shared<const Equality>(Equality{equality->symbol, updated});
  }
  append(equalities_, {symbol, bound});

  // What was known of the symbol now speaks of its value.
  std::vector<std::shared_ptr<const Fact>> outdated;
  llvm::erase_if(facts_, [&](const auto& fact) {
    if (fact->subject.mentions(symbol)) outdated.push_back(fact);
    return fact->subject.mentions(symbol);
  });
  for (const auto& fact : outdated) {
    if (!restrict(symbols, fact->subject, fact->range, false)) return false;
    for (const std::int64_t excluded : fact->excluded) {
      if (!restrict(symbols, fact->subject - excluded, {}, true)) return false;
    }
  }
  return restrict(symbols, bound, symbols[symbol].range, false);
}

std::optional<Constraints::Fact> Constraints::eitherValue(const Symbols& symbols, Symbol symbol,
                                                          const Constraints& other) const {
  const Poly subject(symbol);
  const Range mine = rangeOf(symbols, subject);
  const Range theirs = other.rangeOf(symbols, subject);
  Fact fact{subject, {std::min(mine.low, theirs.low), std::max(mine.high, theirs.high)}, {}};
  if (fact.range.low < -kMaxEnumerator || fact.range.high > kMaxEnumerator) return {};
  for (std::int64_t value = fact.range.low + 1; value < fact.range.high; ++value) {
    if (truthOf(symbols, subject - value) == true && other.truthOf(symbols, subject - value) == true)
      fact.excluded.push_back(value);
  }
  return fact.range == symbols[symbol].range && fact.excluded.empty() ? std::nullopt : std::optional(fact);
}

void Constraints::loosen(const Constraints& before, const Constraints& after) {
  for (const auto& equality : after.equalities_) {
    if (before.resolve(Poly(equality->symbol)) == Poly(equality->symbol)) llvm::erase(equalities_, equality);
  }
  for (const auto& added : after.facts_) {
    if (llvm::is_contained(before.facts_, added) || !llvm::is_contained(facts_, added)) continue;
    llvm::erase(facts_, added);
    if (const Fact* old = before.factAbout(added->subject)) append(facts_, *old);
  }
}

std::vector<Poly> Constraints::upperBoundsOf(Symbol symbol) const {
  std::vector<Poly> bounds;
  for (const auto& fact : facts_) {
    const Poly lone(symbol);
    if (fact->range.high != INT64_MAX && !(fact->subject - lone).mentions(symbol))
      bounds.push_back(fact->range.high - (fact->subject - lone));
    if (fact->range.low != INT64_MIN && !(fact->subject + lone).mentions(symbol))
      bounds.push_back(fact->subject + lone - fact->range.low);
  }
  return bounds;
}

void Constraints::intersect(const Symbols& symbols, const Constraints& other) {
  // What `a == 1 || a == 4` proves is in neither path's facts.
  std::vector<Fact> choices;
  for (const Constraints* side : {static_cast<const Constraints*>(this), &other}) {
    for (const auto& equality : side->equalities_) {
      const Poly subject(equality->symbol);
      if (!equality->value.isConstant() || resolve(subject) == other.resolve(subject)) continue;
      const std::optional<Fact> fact = eitherValue(symbols, equality->symbol, other);
      if (fact && !llvm::is_contained(choices, *fact)) choices.push_back(*fact);
    }
  }
  llvm::erase_if(equalities_, [&](const auto& equality) {
    return !llvm::is_contained(other.equalities_, equality) && other.resolve(Poly(equality->symbol)) != equality->value;
  });
  for (auto& fact : facts_) {
    const Fact* theirs = other.factAbout(fact->subject);
    if (theirs == fact.get()) continue;
    if (!theirs) {
      fact = nullptr;
      continue;
    }
    Fact both = *fact;
    both.range = {std::min(both.range.low, theirs->range.low), std::max(both.range.high, theirs->range.high)};
    llvm::erase_if(both.excluded, [&](std::int64_t value) { return !llvm::is_contained(theirs->excluded, value); });
    const bool saysNothing = both.range == Range{} && both.excluded.empty();
    fact = saysNothing ? nullptr : std::make_shared<const Fact>(std::move(both));
  }
  llvm::erase(facts_, nullptr);
  for (Fact& choice : choices) append(facts_, std::move(choice));
}

}  // namespace tensor_tidy
