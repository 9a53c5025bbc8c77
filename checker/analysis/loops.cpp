// A loop runs its first iterations as they are, and then one that stands for all the rest.
#include <llvm/Support/SaveAndRestore.h>

#include "checker/analysis/interpreter.h"
#include "checker/analysis/widening.h"

namespace tensor_tidy {
namespace {

constexpr std::size_t kCountedIterations = 4;
constexpr std::size_t kListedIterations = 8;
/// Two show whether an iteration harms what the one before it kept.
constexpr std::size_t kOpenIterations = 2;
constexpr std::size_t kPathsPerIteration = 3;
constexpr int kTriesOfOuterLoop = 5;
constexpr int kTriesOfInnerLoop = 3;
constexpr int kMaxPreciseDepth = 3;
constexpr int kMaxLoopDepth = 5;

void noteEntry(State& state, Key loop, const Poly& condition) {
  if (!condition.isConstant() && !state.loopEntries.find(loop))
    state.loopEntries.add({.test = loop, .condition = condition});
}

}  // namespace

bool Interpreter::isRough() const { return isOverBudget() || loopDepth_ > kMaxPreciseDepth; }

States Interpreter::finishIteration(const LoopParts& loop, States states, Key context, States& exits) {
  const llvm::SaveAndRestore iteration(iteration_, context);
  Flow flow = loop.body(std::move(states), context);
  appendTo(exits, std::move(flow.breaks));
  merge(flow.next, context, kPathsPerIteration);
  return std::move(flow.next);
}

Interpreter::Branches Interpreter::testLoop(const LoopParts& loop, States states, Key context) {
  const llvm::SaveAndRestore iteration(iteration_, context);
  return fork(std::move(states), context, loop.test);
}

Interpreter::Unrolled Interpreter::unroll(const LoopParts& loop, const State& entry, Key context) {
  Unrolled unrolled;
  const std::size_t open = isRough() ? 1 : kOpenIterations;
  bool isCounted = !isRough() && (loopDepth_ == 1 || (loop.isOverList && loopDepth_ == 2));
  for (States current{entry};; current = unrolled.rounds.back()) {
    const Key key = keyOf(context, unrolled.rounds.size());
    Leaving& leaving = unrolled.leaving.emplace_back();
    States continuing;
    std::vector<std::pair<Constraints, Constraints>> tests;
    for (const State& state : current) {
      Branches branches =
          unrolled.rounds.empty() && loop.testsAfterBody ? Branches{{state}, {}} : testLoop(loop, {state}, key);
      for (const State& taken : branches.taken) tests.emplace_back(state.constraints, taken.constraints);
      isCounted = isCounted && (branches.taken.empty() || branches.skipped.empty());
      appendTo(continuing, std::move(branches.taken));
      appendTo(leaving.exits, std::move(branches.skipped));
    }
    unrolled.hasEnded = continuing.empty();
    const std::size_t limit = !isCounted ? open : loop.isOverList ? kListedIterations : kCountedIterations;
    if (unrolled.hasEnded || unrolled.rounds.size() >= limit) return unrolled;
    States outer = std::exchange(frame_->returns, {});
    unrolled.rounds.push_back(finishIteration(loop, std::move(continuing), key, leaving.exits));
    leaving.returns = std::exchange(frame_->returns, std::move(outer));
    // The count is left open again, so that the widened path stands for short loops too.
    for (State& state : unrolled.rounds.back()) {
      for (const auto& [before, after] : tests) state.constraints.loosen(before, after);
    }
  }
}

bool Interpreter::sweepsAll(const States& entered, const States& after, bool hasBreaks, const Poly& count) const {
  const auto lastOf = [&](const States& states) {
    std::int64_t highest = INT64_MIN;
    for (const State& state : states)
      highest = std::max(highest, state.constraints.rangeOf(machine_.symbols, count).high);
    return highest;
  };
  const auto mayHaveStopped = [&](const State& state) {
    const auto isInexact = [](const Outcomes::Entry& outcome) { return outcome->kind == Outcome::Kind::Inexact; };
    return state.constraints.entangles(*count.symbol()) ||
           mayBound(machine_.symbols, state.outcomes, *count.symbol()) || llvm::any_of(state.outcomes.all(), isInexact);
  };
  return lastOf(after) >= lastOf(entered) && !(hasBreaks && llvm::any_of(after, mayHaveStopped));
}

States Interpreter::iterateWidened(const LoopParts& loop, Widening& widening, const States& last, ReasonId reason,
                                   Key context, States& heads) {
  const auto widen = [&](States states, char part, llvm::function_ref<void()> action) {
    return step(std::move(states), keyOf(context, part), [&] {
      machine_.symbols.reasons.current = reason;
      action();
    });
  };
  if (loopDepth_ > kMaxLoopDepth || (isOverBudget() && loopDepth_ > 1)) {
    heads = widen(last, 'w', [&] { widening.widen(); });
    drop(heads, budgetReason(), /*mayGoBack=*/false);
    return testLoop(loop, heads, context).skipped;
  }
  const Journal::Mark mark = machine_.journal.mark();
  const Frame::Pending pending = frame_->pending;
  const std::size_t returns = frame_->returns.size();
  // Each try may show that one more variable changes, now that another is no longer constant.
  for (int triesLeft = isRough() ? 1 : loopDepth_ == 1 ? kTriesOfOuterLoop : kTriesOfInnerLoop;;) {
    States exits;
    heads = widen(last, 'w', [&] { widening.widen(); });
    Branches branches = testLoop(loop, heads, context);
    States after = finishIteration(loop, branches.taken, context, exits);
    bool isConfirmed = true;
    for (const State& state : after) isConfirmed &= widening.confirm(heads, state);
    if (!isConfirmed && --triesLeft > 0 && !isOverBudget()) {
      machine_.journal.discardSince(mark);
      frame_->pending = pending;
      frame_->returns.resize(returns);
      continue;
    }
    const bool leavesEarly = !exits.empty() || frame_->returns.size() > returns;
    if (!isConfirmed) {
      machine_.journal.doubtSince(mark, reason);
      after = widen(std::move(after), 'b', [&] { widening.havoc(); });
      for (States* states : {&after, &exits, &branches.skipped}) blur(*states, reason);
      blur(llvm::MutableArrayRef(frame_->returns).drop_front(returns), reason);
    } else if (!sweepsAll(branches.taken, after, leavesEarly, widening.iterations())) {
      machine_.journal.doubtSweep(mark, *widening.iterations().symbol(), reason);
    }
    // Leaving after the body keeps `i == n`, where leaving at the head would give only `i >= n`.
    States left = testLoop(loop, after, keyOf(context, 'x')).skipped;
    appendTo(exits, std::move(left.empty() ? branches.skipped : left));
    if (exits.empty()) loseOpenLoans(after, reason);
    return exits;
  }
}

States Interpreter::iterateFrom(const LoopParts& loop, const State& entry, Key context) {
  const ReasonId reason = machine_.symbols.reasons.add({Reason::Kind::Loop, {}, loop.location});
  const Journal::Mark start = machine_.journal.mark();
  Unrolled unrolled = unroll(loop, entry, context);
  States exits;
  if (unrolled.hasEnded) {
    for (Leaving& leaving : unrolled.leaving) {
      appendTo(exits, std::move(leaving.exits));
      appendTo(frame_->returns, std::move(leaving.returns));
    }
    return exits;
  }
  machine_.journal.endUnrolling(start);
  Widening widening(machine_, entry, unrolled.rounds, keyOf(context, 'd'));
  States heads;
  exits = iterateWidened(loop, widening, unrolled.rounds.back(), reason, keyOf(context, 'g'), heads);

  // A path that left early knows sizes that a real run is unlikely to have, such as a list with no entry. So unless
  // the widened paths stand for it, it goes on as a residual one: it can spoil a proof, but shows no error.
  const bool hasOtherExits = !exits.empty();
  for (const auto [round, leaving] : llvm::enumerate(unrolled.leaving)) {
    const auto isCovered = [&](const State& early) { return widening.covers(heads, early); };
    if (leaving.exits.empty() && leaving.returns.empty()) continue;
    if (round > 0 && hasOtherExits && llvm::all_of(unrolled.rounds[round - 1], isCovered)) continue;
    if (hasOtherExits) setAside(leaving.exits, reason);
    setAside(leaving.returns, reason);
    appendTo(exits, std::move(leaving.exits));
    appendTo(frame_->returns, std::move(leaving.returns));
  }
  return exits;
}

States Interpreter::iterate(const LoopParts& loop, States states, Key context) {
  if (loopDepth_ == 0) visitsBeforeLoops_ = machine_.journal.mark().visits;
  const llvm::SaveAndRestore depth(loopDepth_, loopDepth_ + 1);
  // Paths that have become alike would each run it in their own way, and be merged afterwards at a greater loss.
  if (loopDepth_ == 1) merge(states, keyOf(context, 'i'));
  // Each path runs the loop by itself, which is too dear for one that can show no error.
  const auto isResidual = [](const State& state) { return state.residual != ReasonId::None; };
  if (const auto residual = llvm::find_if(states, isResidual);
      isRough() && residual != states.end() && !llvm::all_of(states, isResidual)) {
    const ReasonId reason = residual->residual;
    loseOpenLoans({*residual}, reason);
    llvm::erase_if(states, isResidual);
    blur(states, reason);
  }
  States exits;
  for (const State& state : states) {
    memory_.location = loop.location;
    appendTo(exits, iterateFrom(loop, state, context));
  }
  memory_.location = loop.location;
  merge(exits, context);
  return exits;
}

States Interpreter::executeLoop(const Stmt& stmt, States states, Key context) {
  const auto test = [&] {
    // How often a loop runs is no outcome that a later test could repeat.
    const llvm::SaveAndRestore outcomes(machine_.state.outcomes);
    if (stmt.value && !decide(*stmt.value)) return false;
    if (const Outcome* entry = machine_.state.outcomes.find(keyOf(machine_.context, stmt.value)))
      noteEntry(machine_.state, context, entry->condition);
    return true;
  };
  const auto body = [&](States entering, Key key) {
    Flow flow = execute(*stmt.children[0], std::move(entering), key);
    appendTo(flow.next, std::exchange(flow.continues, {}));
    flow.next = execute(*stmt.children[1], std::move(flow.next), key).next;
    return flow;
  };
  return iterate({test, body, stmt.range.begin, stmt.testsAfterBody}, std::move(states), context);
}

States Interpreter::executeForEach(const Stmt& stmt, States states, Key context) {
  const Type* rangeType = stmt.value->type;
  frame_->scopes.emplace_back();
  PlaceId cursor = PlaceId::None;
  const auto part = [&](llvm::StringRef name) { return memory_.field(cursor, name); };
  states = step(std::move(states), context, [&] {
    cursor = memory_.create({.storage = Storage::Local, .type = stmt.variable->type});
    frame_->scopes.back().insert(cursor);
    const PlaceId range = memory_.objectAt(address(*stmt.value), rangeType);
    const std::optional<Span> elements = machine_.elementsOf(range, rangeType);
    if (elements && borrows(*elements)) machine_.emit(Use{*elements, range});
    if (!elements) machine_.use(range);
    machine_.symbols.reasons.current = reasonFor(Reason::Kind::Unmodelled, nullptr, range, {});
    if (!elements) machine_.forEachBorrow(range, [&](const Value& value, PlaceId) { memory_.lose(value); });
    memory_.store(part("first"), elements ? elements->data : memory_.pointer(memory_.unknown()));
    memory_.store(part("count"), elements ? elements->size : solver_.fresh(kNonNegative));
    memory_.store(part("index"), Poly(0));
  });

  const auto test = [&] {
    const Poly hasMore = solver_.apply(Operator::Less, memory_.number(part("index")), memory_.number(part("count")));
    if (!machine_.branch(hasMore)) return false;
    noteEntry(machine_.state, context, hasMore);
    return true;
  };
  const auto pointAtElement = [&] {
    const Poly index = memory_.number(part("index"));
    const Pointer first = memory_.pointer(memory_.peek(part("first")));
    Pointer element = first.plus(index * stmt.variable->type->target->stride());
    if (rangeType->role == Type::Role::Map) {
      const auto entries = memory_.partsOf(first.place);
      const auto position = static_cast<std::size_t>(index.constant().value_or(INT64_MAX));
      element = position < entries.size() ? Pointer{entries[position]} : first.plus(solver_.fresh());
    }
    memory_.store(declare(*stmt.variable), element);
    memory_.store(part("index"), index + 1);
  };
  const auto body = [&](States entering, Key key) {
    frame_->scopes.emplace_back();
    Flow flow = execute(*stmt.children[0], step(std::move(entering), keyOf(key, 'e'), pointAtElement), key);
    appendTo(flow.next, std::exchange(flow.continues, {}));
    closeScope(flow, stmt.range.end, key);
    return flow;
  };
  Flow flow{iterate({test, body, stmt.range.begin, false, rangeType->name == "std::initializer_list"},
                    std::move(states), context)};
  closeScope(flow, stmt.range.end, context);
  return std::move(flow.next);
}

}  // namespace tensor_tidy
