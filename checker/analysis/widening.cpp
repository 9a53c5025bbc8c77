#include "checker/analysis/widening.h"

#include <llvm/ADT/STLExtras.h>

#include "checker/analysis/geometry.h"
#include "checker/analysis/merge.h"

namespace tensor_tidy {
namespace {

PlaceId elementAround(const Places& places, PlaceId place) {
  while (place != PlaceId::None && !places[place].offset) place = places[place].parent;
  return place;
}

/// An element at an index that is not constant stands for itself in one iteration only.
bool hasFixedAddress(const Places& places, PlaceId place) {
  for (; place != PlaceId::None; place = places[place].parent) {
    if (places[place].offset && !places[place].offset->isConstant()) return false;
  }
  return true;
}

Cell cellIn(const State& state, PlaceId place) {
  const Cell* cell = state.cells.find(place);
  return cell ? *cell : Cell();
}

}  // namespace

Widening::Widening(Machine& machine, const State& entry, llvm::ArrayRef<States> rounds, Key context)
    : machine_(machine), entry_(entry), context_(context), iterations_(machine.symbols.get(context, kNonNegative)) {
  machine.symbols.markSwept(iterations_);
  for (const States& round : rounds) {
    for (const State& state : round) {
      Cells::forEachDifference(entry.cells, state.cells, [&](PlaceId place) {
        ++machine.memory.edits;
        if (changes_.contains(place) || !existsIn(machine.places, entry, place)) return;
        noteVisit(place, state);
        if (valueIn(entry, place) != valueIn(state, place)) changes_[place] = learn(place, rounds);
      });
    }
  }
  if (rounds.size() < 2) return;
  // What differs from one iteration to the next would only fail the first try.
  for (const auto& [place, loss] : mismatches(rounds[rounds.size() - 2], rounds.back()[0])) {
    if (loss == Loss::Measure && viewIn(valueIn(rounds.back()[0], place))) changes_[place].loss = loss;
  }
}

Value Widening::valueIn(const State& state, PlaceId place) {
  return machine_.memory.shaped(machine_.memory.valueIn(state, place), machine_.places[place].type);
}

std::optional<Poly> Widening::measure(const State& state, PlaceId place) {
  const Value value = valueIn(state, place);
  if (const auto* number = std::get_if<Poly>(&value)) return state.constraints.resolve(*number);
  if (const auto* pointer = std::get_if<Pointer>(&value)) return state.constraints.resolve(pointer->offset);
  if (const auto* sequence = std::get_if<Sequence>(&value)) return state.constraints.resolve(sequence->size);
  return {};
}

Widening::Change Widening::learn(PlaceId place, llvm::ArrayRef<States> rounds) {
  const Type* type = machine_.places[place].type;
  const Value value = valueIn(rounds.back()[0], place);
  // A flag tells what else holds on its path, so it is kept, as a view is, until an iteration shows a new value.
  if ((type && type->isBool()) || viewIn(value) || std::holds_alternative<Span>(value)) return {};
  const std::optional<Poly> first = measure(rounds[0][0], place);
  if (!first || rounds.size() < 2) return {Loss::Measure};
  const auto fits = [&](const Poly& start, const Poly& step) {
    return llvm::all_of(llvm::enumerate(rounds), [&](const auto& round) {
      const Poly expected = start + step * static_cast<std::int64_t>(round.index() + 1);
      return llvm::all_of(round.value(), [&](const State& state) {
        return measure(state, place) == state.constraints.resolve(expected);
      });
    });
  };
  if (fits(*first, 0)) return {Loss::Nothing, *first, 0};
  const std::optional<Poly> start = measure(entry_, place);
  const bool isLinear = start && fits(*start, *first - *start);
  // A narrow counter wraps around.
  const bool mayWrap = type && type->kind == Type::Kind::Integer && type->size < kBytesThatNeverWrap;
  return isLinear && !mayWrap ? Change{Loss::Nothing, *start, *first - *start} : Change{Loss::Measure};
}

void Widening::noteVisit(PlaceId place, const State& state) {
  const auto note = [&](PlaceId part, bool isChanged) {
    const PlaceId element = elementAround(machine_.places, part);
    if (element == PlaceId::None) return;
    Visits& visits = visits_[machine_.places[element].parent];
    visits.elements.insert(element);
    visits.changesThem |= isChanged;
  };
  const Cell* before = entry_.cells.find(place);
  const Cell* after = state.cells.find(place);
  if (!before || !after) return;
  if (before->value != after->value) note(place, true);
  if (after->owners.count <= before->owners.count && after->owners.hasEscaped() == before->owners.hasEscaped()) return;
  for (const PlaceId holder : before->holders) note(holder, false);
}

void Widening::havocUnvisited() {
  Memory& memory = machine_.memory;
  for (const auto& [block, visits] : visits_) {
    if (visits.elements.size() < 2) continue;
    for (const PlaceId element : memory.partsOf(block)) {
      if (visits.elements.contains(element) || !entry_.cells.find(element)) continue;
      visits.changesThem ? memory.forget(element) : machine_.expose(element, false, true);
    }
  }
}

void Widening::widen() {
  apply(true);
  havocUnvisited();
}

void Widening::forgetMeasure(PlaceId place, const Poly& now) {
  Memory& memory = machine_.memory;
  const Value value = memory.load(place);
  if (std::holds_alternative<Poly>(value)) {
    memory.store(place, now);
  } else if (const auto* pointer = std::get_if<Pointer>(&value)) {
    if (!pointer->owns) memory.edit(place).value = Pointer{pointer->place, now, pointer->source};
  } else if (const auto* sequence = std::get_if<Sequence>(&value)) {
    const bool isFull = sequence->capacity == sequence->size;
    memory.storeSequence(place, {sequence->buffer, now, isFull ? now : sequence->capacity});
  } else if (const View* view = viewIn(value)) {
    memory.edit(place).value = withUnknownSizes(machine_, *view, {keyOf(context_, place), memory.reason()});
    if (view->isWholeBuffer) memory.edit(view->buffer).extent.bytes.reset();
  } else if (std::holds_alternative<Unknown>(value)) {
    memory.edit(place).value = memory.havocked(place);
  } else {
    memory.forget(place);
  }
}

void Widening::apply(bool includesInduction) {
  Memory& memory = machine_.memory;
  for (const auto& [place, change] : changes_) {
    if (!existsIn(machine_.places, machine_.state, place)) continue;
    if (change.loss == Loss::Lifetime) {
      memory.abandon(place);
    } else if (change.loss == Loss::Value) {
      memory.forget(place);
    } else if (change.step) {
      if (change.step != 0 && includesInduction) forgetMeasure(place, change.start + *change.step * iterations_);
    } else if (change.loss == Loss::Measure) {
      const Type* type = machine_.places[place].type;
      const Range range = std::holds_alternative<Sequence>(memory.peek(place)) ? kNonNegative
                          : type && !type->isAddress()                         ? rangeOf(*type)
                                                                               : Range{};
      forgetMeasure(place, machine_.symbols.get(keyOf(context_, place, includesInduction), range));
    }
  }
}

bool Widening::areAlike(PlaceId first, PlaceId second, const State& head, const State& other) const {
  if (first == second) return true;
  const Places& places = machine_.places;
  const auto isNew = [&](PlaceId place) {
    const PlaceId root = places[place].root;
    return place != PlaceId::None && !entry_.cells.find(root) && places[root].storage != Storage::Static &&
           (places[root].storage != Storage::Caller || places[root].initial.reason != ReasonId::None) &&
           !places[root].initial.fromArgument;
  };
  return isNew(first) && isNew(second) && places[first].elementType == places[second].elementType &&
         places[first].allocator == places[second].allocator &&
         existsIn(places, head, first) == existsIn(places, other, second);
}

Widening::Loss Widening::lossBetween(const View& first, const View& second, const State& head,
                                     const State& other) const {
  const auto same = [&](const Poly& a, const Poly& b) {
    return other.constraints.resolve(a) == other.constraints.resolve(b);
  };
  const auto siteOf = [](const View& view) { return view.borrow ? view.borrow->site : 0; };
  if (first.family != second.family || siteOf(first) != siteOf(second) || first.isImage != second.isImage ||
      first.sharing.certainty != second.sharing.certainty || !areAlike(first.buffer, second.buffer, head, other))
    return Loss::Value;
  // Two symbols say as little as one, but a constant is a claim.
  for (const auto& [a, b] : {std::pair(first.typeCode, second.typeCode), std::pair(first.device, second.device)}) {
    if (!same(a, b) && (head.constraints.resolve(a).isConstant() || machine_.symbols.isInput(a))) return Loss::Value;
  }
  if (!first.shape && first.stridesAreAssumed && same(first.offset, second.offset)) {
    return first.shapeKey == second.shapeKey ? Loss::Nothing : Loss::Measure;
  }
  const bool haveSameLayout =
      first.shape.has_value() == second.shape.has_value() && same(first.offset, second.offset) &&
      first.stridesAreAssumed == second.stridesAreAssumed &&
      (first.shape ? llvm::equal(*first.shape, *second.shape, same) : first.shapeKey == second.shapeKey) &&
      llvm::equal(first.strides, second.strides, same);
  return haveSameLayout ? Loss::Nothing : Loss::Measure;
}

Widening::Loss Widening::lossAt(PlaceId place, const State& head, const State& other) {
  const Cell before = cellIn(head, place);
  const Cell after = cellIn(other, place);
  if (before.liveness.isAlive() && !after.liveness.isAlive()) return Loss::Lifetime;
  if (!existsIn(machine_.places, head, place) || !existsIn(machine_.places, other, place)) return Loss::Nothing;
  const Value first = valueIn(head, place);
  const Value second = valueIn(other, place);
  if (first == second) return Loss::Nothing;
  if (first.index() != second.index()) return std::holds_alternative<Unknown>(first) ? Loss::Measure : Loss::Value;
  if (const View* view = viewIn(first)) return lossBetween(*view, *viewIn(second), head, other);
  const auto blockOf = [](const Value& value) {
    if (const auto* pointer = std::get_if<Pointer>(&value)) return pointer->place;
    if (const auto* span = std::get_if<Span>(&value)) return span->data.place;
    return ownedBy(value);
  };
  if (!areAlike(blockOf(first), blockOf(second), head, other)) return Loss::Value;
  if (const auto* span = std::get_if<Span>(&first))
    return span->size == std::get<Span>(second).size && span->data.offset == std::get<Span>(second).data.offset
               ? Loss::Nothing
               : Loss::Value;
  if (std::holds_alternative<Pointer>(first) &&
      cellIn(head, blockOf(first)).extent != cellIn(other, blockOf(second)).extent && blockOf(first) != blockOf(second))
    return Loss::Value;
  const std::optional<Poly> kept = measure(head, place);
  return kept && other.constraints.resolve(*kept) == measure(other, place) ? Loss::Nothing : Loss::Measure;
}

Widening::Mismatches Widening::mismatches(const States& heads, const State& other) {
  std::optional<Mismatches> fewest;
  for (const State& head : heads) {
    Mismatches found;
    Cells::forEachDifference(head.cells, other.cells, [&](PlaceId place) {
      ++machine_.memory.edits;
      if (!existsIn(machine_.places, entry_, place) || !hasFixedAddress(machine_.places, place)) return;
      // What the loop is the first to touch, of a block that a call handed out, is new in each iteration.
      const Place& root = machine_.places[machine_.places[place].root];
      if (root.storage == Storage::Unknown && !entry_.cells.find(root.root)) return;
      const Change change = changes_.lookup(place);
      const Loss allowed = change.step ? std::max(change.loss, Loss::Measure) : change.loss;
      const Loss loss = allowed == Loss::Lifetime ? Loss::Nothing : lossAt(place, head, other);
      if (loss > allowed) found.emplace_back(place, loss);
    });
    if (!fewest || found.size() < fewest->size()) fewest = std::move(found);
    if (fewest->empty()) break;
  }
  return fewest.value_or(Mismatches());
}

bool Widening::confirm(const States& heads, const State& after) {
  bool holds = true;
  for (auto& [place, change] : changes_) {
    if (!change.step || !existsIn(machine_.places, after, place)) continue;
    if (measure(after, place) == after.constraints.resolve(change.start + *change.step * (iterations_ + 1))) continue;
    change = {std::max(change.loss, Loss::Measure)};
    holds = false;
  }
  for (const auto& [place, loss] : mismatches(heads, after)) {
    changes_[place] = {loss};
    holds = false;
  }
  return holds;
}

}  // namespace tensor_tidy
