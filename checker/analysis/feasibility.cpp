// A branch that all paths through the faulty statement took only makes that statement reachable, and code is taken to
// be reachable. A branch is "selective" when another path got there without it: then the fault may hang on it.
#include "checker/analysis/feasibility.h"

#include <llvm/ADT/STLExtras.h>

namespace tensor_tidy {
namespace {

using Kind = Outcome::Kind;
using Needed = llvm::SmallVector<const Outcome*, 8>;

/// Leaves out each outcome whose opposite, with all else the same, leads to the fault too.
Needed neededBy(const Witness& witness, llvm::ArrayRef<Witness> all) {
  llvm::SmallVector<Key, 8> irrelevant;
  for (const Witness& other : all) {
    llvm::SmallVector<Key, 2> opposed;
    for (const Outcomes::Entry& outcome : witness.outcomes.all()) {
      const Outcome* theirs = other.outcomes.find(outcome->test);
      if (theirs && theirs->choice != outcome->choice) opposed.push_back(outcome->test);
    }
    if (opposed.size() == 1) irrelevant.push_back(opposed[0]);
  }
  Needed needed;
  for (const Outcomes::Entry& outcome : witness.outcomes.all()) {
    if (!llvm::is_contained(irrelevant, outcome->test)) needed.push_back(outcome.get());
  }
  return needed;
}

/// Whether the constraints hold all that the test says: it compares one symbol with a constant.
bool isSimple(const Symbols& symbols, const Outcome& outcome) {
  int plain = 0;
  symbols.forEachWithin(outcome.condition, [&](Symbol symbol) { plain += symbols[symbol].relation == Relation::None; });
  return plain <= 1 && !outcome.isDisjunction;
}

/// Whether the later test may only repeat what the earlier one decided, as with a status and its buffer.
bool areCorrelated(const Symbols& symbols, const Outcome& earlier, const Outcome& later) {
  // Whoever nests one test in another, or joins them with `&&`, expects both to pass.
  if (later.statement == earlier.statement || llvm::is_contained(later.enclosing, earlier.statement)) return false;
  // One test that goes the same way twice agrees with itself.
  if (later.location == earlier.location && later.choice == earlier.choice) return false;
  if (earlier.kind == Kind::Input && later.kind == Kind::Input) {
    // Two inputs vary apart, even when they are fields of one object.
    bool shareASymbol = false;
    const std::vector<Key> sources = sourcesOf(symbols, earlier.condition);
    symbols.forEachWithin(later.condition,
                          [&](Symbol symbol) { shareASymbol |= llvm::is_contained(sources, sourceKey(symbol)); });
    return shareASymbol && !(isSimple(symbols, earlier) && isSimple(symbols, later));
  }
  std::vector<Key> sources = sourcesOf(symbols, earlier.condition);
  // A value that was made within the earlier branch names it among its sources.
  sources.push_back(earlier.statement);
  return llvm::any_of(sourcesOf(symbols, later.condition), [&](Key key) {
    return llvm::any_of(sources, [&](Key other) { return mayBeRelated(key, other); });
  });
}

/// Whether each path that gets to the statement shows the fault, which then hangs on no branch.
bool isOnEveryPath(const Arrivals& arrivals, llvm::ArrayRef<Witness> witnesses) {
  return llvm::all_of(arrivals.mainPaths, [&](const Outcomes& path) {
    return llvm::any_of(witnesses, [&](const Witness& witness) {
      return witness.arrivals == &arrivals && witness.outcomes.isSameAs(path);
    });
  });
}

Feasibility judge(const Symbols& symbols, const Witness& witness, const Needed& needed, bool isOnEveryPath) {
  using Claim = Feasibility::Kind;
  if (witness.residual != ReasonId::None && witness.arrivals->hasMainPath) {
    const Reason& reason = symbols.reasons[witness.residual];
    return {Claim::Doubtful,
            reason.kind == Reason::Kind::Loop ? "the loop ends in its first turns" : "a library throws in the 'try'",
            reason.location};
  }
  const auto isSelective = [&](const Outcome* outcome) {
    return !isOnEveryPath && !witness.arrivals->shared.contains(*outcome);
  };
  Feasibility result;
  bool needsSomeArguments = false;
  for (const auto [index, outcome] : llvm::enumerate(needed)) {
    const Location at = outcome->location;
    if (outcome->kind == Kind::Inexact) return {Claim::Doubtful, "a test on a value that was lost goes one way", at};
    if (outcome->kind == Kind::DispatchArm) result = {Claim::Latent, "one arm of the dispatch is taken", at};
    if (llvm::is_contained(witness.failedAssertions, outcome->test) && llvm::any_of(needed, isSelective))
      return {Claim::Doubtful, "a function with no body accepts a false condition", at};
    if (outcome->kind == Kind::Caught && witness.throws) return {Claim::Doubtful, "the handler is entered", at};
    if (!isSelective(outcome)) continue;
    needsSomeArguments |= outcome->kind == Kind::Input;
    if (outcome->kind == Kind::GuardCall) return {Claim::Doubtful, "a function with no body returns", at};
    if (outcome->kind == Kind::DefensiveTest) result = {Claim::Latent, "a callee's defensive test holds", at};
    if (outcome->kind == Kind::MissingElse) result = {Claim::Latent, "the value is none of those listed", at};
    for (const Outcome* later : llvm::drop_begin(needed, index + 1)) {
      if (outcome->kind != Kind::Assertion && later->kind != Kind::Assertion &&
          areCorrelated(symbols, *outcome, *later))
        return {Claim::Doubtful, "two related tests disagree, the second", later->location};
    }
  }
  result.needsSomeArguments = needsSomeArguments;
  return result;
}

}  // namespace

Feasibility feasibilityOf(const Symbols& symbols, llvm::ArrayRef<Witness> witnesses) {
  assert(!witnesses.empty());
  std::optional<Feasibility> best;
  for (const Witness& witness : witnesses) {
    Feasibility claim =
        judge(symbols, witness, neededBy(witness, witnesses), isOnEveryPath(*witness.arrivals, witnesses));
    if (claim.kind == Feasibility::Kind::Manifest) return claim;
    if (!best || claim.kind > best->kind) best = std::move(claim);
  }
  return *best;
}

}  // namespace tensor_tidy
