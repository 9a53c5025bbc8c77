#include "checker/analysis/outcomes.h"

#include <llvm/ADT/STLExtras.h>

namespace tensor_tidy {
namespace {

/// Keeps a path's cost independent of its length.
constexpr std::size_t kMaxOutcomes = 32;

}  // namespace

const Outcome* Outcomes::find(Key test) const {
  const Entry* found = llvm::find_if(all(), [&](const Entry& outcome) { return outcome->test == test; });
  return found == all().end() ? nullptr : found->get();
}

bool Outcomes::contains(const Outcome& outcome) const {
  const Outcome* own = find(outcome.test);
  return own && own->choice == outcome.choice;
}

void Outcomes::add(Outcome outcome) {
  std::vector<Entry> longer = all().vec();
  if (longer.size() == kMaxOutcomes) {
    // These count only in pairs. Each other kind keeps a fault from being an error by itself.
    const auto plain = llvm::find_if(longer, [](const Entry& old) { return old->kind <= Outcome::Kind::Opaque; });
    longer.erase(plain == longer.end() ? longer.begin() : plain);
  }
  longer.push_back(std::make_shared<const Outcome>(std::move(outcome)));
  list_ = std::make_shared<const std::vector<Entry>>(std::move(longer));
}

Outcomes join(const Outcomes& a, const Outcomes& b) {
  const auto isShared = [&](const Outcomes::Entry& outcome) { return b.contains(*outcome); };
  if (a.list_ == b.list_ || llvm::all_of(a.all(), isShared)) return a;
  std::vector<Outcomes::Entry> common;
  llvm::copy_if(a.all(), std::back_inserter(common), isShared);
  Outcomes both;
  both.list_ = std::make_shared<const std::vector<Outcomes::Entry>>(std::move(common));
  return both;
}

Outcomes merge(const Outcomes& a, const Outcomes& b) {
  Outcomes both = join(a, b);
  llvm::SmallVector<const Outcome*, 4> lost;
  for (const Outcomes::Entry& outcome : llvm::concat<const Outcomes::Entry>(a.all(), b.all())) {
    if (outcome->kind <= Outcome::Kind::Opaque && !both.contains(*outcome)) lost.push_back(outcome.get());
  }
  const auto isOwn = [&](const Outcome* outcome) { return outcome->statement == lost[0]->statement; };
  // Two ways of one test leave nothing out, and nor does a disjunction with the way that it lacked.
  const bool isOneTest = lost.size() == 2 && lost[0]->test == lost[1]->test;
  const bool closesIt = llvm::any_of(lost, std::mem_fn(&Outcome::isDisjunction));
  if (lost.empty() || isOneTest || closesIt || !llvm::all_of(lost, isOwn)) return both;
  Outcome either = *lost[0];
  either.isDisjunction = true;
  for (const Outcome* other : llvm::drop_begin(lost)) {
    either.kind = std::max(either.kind, other->kind);
    either.test = keyOf(either.test, other->test);
    // Only the symbols in it count, and the factor keeps them from cancelling.
    either.condition = either.condition * 2 + other->condition;
  }
  both.add(std::move(either));
  return both;
}

std::vector<Key> sourcesOf(const Symbols& symbols, const Poly& value) {
  std::vector<Key> sources;
  symbols.forEachWithin(value, [&](Symbol symbol) {
    if (symbols[symbol].relation != Relation::None) return;
    sources.push_back(sourceKey(symbol));
    llvm::append_range(sources, symbols.reasons[symbols[symbol].reason].sources);
  });
  return sources;
}

bool mayBound(const Symbols& symbols, const Outcomes& outcomes, Symbol counter) {
  return llvm::any_of(outcomes.all(), [&](const Outcomes::Entry& outcome) {
    return outcome->kind != Outcome::Kind::Input &&
           llvm::is_contained(sourcesOf(symbols, outcome->condition), sourceKey(counter));
  });
}

}  // namespace tensor_tidy
