#include "checker/analysis/divisions.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>

#include <map>
#include <numeric>

namespace tensor_tidy {
namespace {

/// Bounds the search. Where it would take more to be sure, nothing is concluded.
constexpr std::int64_t kMaxValuesTried = 256;

bool suits(const Symbols& symbols, Constraints constraints, Symbol symbol, std::int64_t value,
           llvm::ArrayRef<const Division*> divisions) {
  return constraints.assume(symbols, Poly(symbol) - value, false) &&
         llvm::all_of(divisions, [&](const Division* division) {
           const std::optional<std::int64_t> dividend = constraints.resolve(division->dividend).constant();
           if (!dividend) return true;
           const std::int64_t result =
               division->isRemainder ? *dividend % division->divisor : *dividend / division->divisor;
           return constraints.assume(symbols, division->result - result, false);
         });
}

bool hasNoValue(const Symbols& symbols, const Constraints& constraints, Symbol symbol,
                llvm::ArrayRef<const Division*> divisions) {
  const Range range = constraints.rangeOf(symbols, Poly(symbol));
  if (range.low < INT32_MIN || range.low > INT32_MAX) return false;
  // Remainders repeat, so a few of their periods stand for all the values.
  std::int64_t period = 1;
  for (const Division* division : divisions) {
    const bool repeats = division->isRemainder && division->divisor < kMaxValuesTried && range.low >= 0;
    period = repeats ? std::min(std::lcm(period, division->divisor), kMaxValuesTried) : kMaxValuesTried;
  }
  const std::int64_t last = std::min(range.high, range.low + kMaxValuesTried);
  if (last < range.high && 2 * period > kMaxValuesTried) return false;
  return llvm::none_of(llvm::seq_inclusive(range.low, last),
                       [&](std::int64_t value) { return suits(symbols, constraints, symbol, value, divisions); });
}

}  // namespace

bool contradictsDivisions(const Symbols& symbols, const Constraints& constraints) {
  std::map<Symbol, std::vector<const Division*>> bySymbol;
  for (const auto& [result, division] : symbols.divisions) {
    const bool isConstrained = constraints.narrows(division.result) || constraints.entangles(result);
    if (isConstrained && division.dividend.complexity() == 1)
      bySymbol[division.dividend.terms()[0].factors[0]].push_back(&division);
  }
  return llvm::any_of(bySymbol,
                      [&](const auto& entry) { return hasNoValue(symbols, constraints, entry.first, entry.second); });
}

}  // namespace tensor_tidy
