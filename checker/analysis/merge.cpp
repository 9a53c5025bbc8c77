#include "checker/analysis/merge.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

#include "checker/analysis/geometry.h"
#include "checker/analysis/machine.h"

namespace tensor_tidy {
namespace {

// What it costs to lose a difference. Checks need a view that dangles most, then other borrows, then enumerators such
// as a device or a dtype.
constexpr std::size_t kNumberCost = 1;
constexpr std::size_t kObjectCost = 4;
constexpr std::size_t kEnumeratorCost = 16;
constexpr std::size_t kBorrowCost = 64;
constexpr std::size_t kDanglingCost = 4096;

bool isDead(const Cell* cell) { return cell && cell->liveness.death; }

bool wasCreatedIn(const Places& places, const State& state, PlaceId place) {
  return places[place].predatesPaths() || state.cells.find(places[place].root);
}

/// An unknown is the same as the form that reading it gives.
Value comparable(Machine& machine, const State& state, PlaceId place) {
  return machine.memory.shaped(machine.memory.valueIn(state, place), machine.places[place].type);
}

bool dangles(const Places& places, const State& state, const Value& value) {
  const View* view = viewIn(value);
  return view && view->borrow && !existsIn(places, state, view->buffer);
}

std::size_t distance(Machine& machine, const State& a, const State& b) {
  std::size_t total = 0;
  Cells::forEachDifference(a.cells, b.cells, [&](PlaceId place) {
    ++machine.memory.edits;
    if (!wasCreatedIn(machine.places, a, place) || !wasCreatedIn(machine.places, b, place)) return;
    const bool diedInA = isDead(a.cells.find(place));
    const bool diedInB = isDead(b.cells.find(place));
    if (diedInA || diedInB) {
      total += diedInA == diedInB ? 0 : kObjectCost;
      return;
    }
    const Value first = comparable(machine, a, place);
    const Value second = comparable(machine, b, place);
    if (first == second) return;
    const Type* type = machine.places[place].type;
    if (borrows(first) || borrows(second)) {
      total += dangles(machine.places, a, first) == dangles(machine.places, b, second) ? kBorrowCost : kDanglingCost;
    } else if (std::holds_alternative<Poly>(first) || std::holds_alternative<Poly>(second)) {
      total += !type || !type->name.empty() ? kEnumeratorCost : kNumberCost;
    } else {
      total += kObjectCost;
    }
  });
  return total;
}

class Merger {
 public:
  Merger(Machine& machine, const State& a, const State& b, Key context)
      : machine_(machine), a_(a), b_(b), context_(context), merged_(a) {}

  State run() {
    Cells::forEachDifference(a_.cells, b_.cells, [&](PlaceId place) { mergeCell(place); });
    merged_.constraints.intersect(machine_.symbols, b_.constraints);
    merged_.outcomes = merge(a_.outcomes, b_.outcomes);
    merged_.loopEntries = join(a_.loopEntries, b_.loopEntries);
    merged_.presumesInputs |= b_.presumesInputs;
    merged_.imprecision = join(a_.imprecision, b_.imprecision);
    merged_.residual = b_.residual == ReasonId::None ? b_.residual : a_.residual;
    if (!merged_.caught) merged_.caught = b_.caught;
    const llvm::SaveAndRestore outer(machine_.state, std::move(merged_));
    for (const Value& value : lost_) {
      machine_.memory.find(ownedBy(value)) ? machine_.memory.drop(value) : machine_.memory.lose(value);
    }
    return std::move(machine_.state);
  }

 private:
  /// The cell of a place that the path has not touched, though it exists there.
  Cell untouched(PlaceId place) const {
    Cell cell;
    if (machine_.places[place].predatesPaths()) cell.owners = initialOwners(machine_.places[place]);
    return cell;
  }

  void mergeCell(PlaceId place) {
    const Cell* inA = a_.cells.find(place);
    const Cell* inB = b_.cells.find(place);
    if (!wasCreatedIn(machine_.places, b_, place) || (isDead(inA) && isDead(inB))) return;
    const bool isOnlyInB = !wasCreatedIn(machine_.places, a_, place);
    // The parts of what died on one path only are unknown.
    if (!isOnlyInB && !inA && !existsIn(machine_.places, a_, machine_.places[place].parent)) return;
    bool isNew = false;
    Cell& cell = merged_.cells.edit(place, isNew);
    if (!inA) cell = *inB;
    if (isOnlyInB) return;
    const Cell first = inA ? *inA : untouched(place);
    const Cell second = inB ? *inB : untouched(place);
    const ReasonId reason = machine_.memory.reason();
    cell.value = mergeValues(place, comparable(machine_, a_, place), comparable(machine_, b_, place));
    for (const PlaceId part : second.parts) {
      if (!isDead(inA) && !llvm::is_contained(cell.parts, part)) cell.parts.push_back(part);
    }
    cell.liveness = join(first.liveness, second.liveness, reason);
    cell.owners = join(first.owners, second.owners, reason);
    // A container that came from outside is given its extent only when a path first reads it.
    if (inA && inB) cell.extent = join(first.extent, second.extent);
    cell.writes = join(first.writes, second.writes);
    cell.order = join(first.order, second.order);
    cell.filledAs = join(first.filledAs, second.filledAs);
    cell.presumption = join(first.presumption, second.presumption);
    cell.isPointedAt = first.isPointedAt || second.isPointedAt;
    if (first.freedByDeleter != second.freedByDeleter) cell.freedByDeleter = 0;
  }

  Value mergeValues(PlaceId place, const Value& first, const Value& second) {
    if (first == second) return first;
    // Either path may have held memory that outlives the function, so no warning comes of the merged value.
    const Unknown blurred{keyOf(context_, place), machine_.memory.reason(), true};
    const auto* one = std::get_if<Sequence>(&first);
    const auto* other = std::get_if<Sequence>(&second);
    if (one && other && one->buffer == other->buffer) {
      bool isNew = false;
      if (merged_.cells.find(one->buffer) && one->size != other->size)
        merged_.cells.edit(one->buffer, isNew).extent.bytes.reset();
      return Sequence{one->buffer, one->size == other->size ? one->size : machine_.symbols.get(blurred, kNonNegative),
                      std::nullopt};
    }
    lost_.push_back(first);
    lost_.push_back(second);
    if (viewIn(first) && viewIn(second)) return mergeViews(*viewIn(first), *viewIn(second), blurred);
    return blurred;
  }

  /// Keeps the type, device and sizes that two views of different memory share.
  Value mergeViews(const View& first, const View& second, Unknown blurred) {
    if (first.family != second.family || first.isImage != second.isImage) return blurred;
    const auto common = [&](const Poly& a, const Poly& b, std::size_t part) {
      return a == b ? a : machine_.symbols.get(blurred.part(part), kNonNegative);
    };
    View view;
    view.family = first.family;
    view.buffer = view.keeper = machine_.memory.blockBehind(blurred, nullptr);
    view.typeCode = common(first.typeCode, second.typeCode, 0);
    view.device = common(first.device, second.device, 1);
    view.isImage = first.isImage;
    view.shapeKey = blurred;
    if (first.shape && second.shape && first.shape->size() == second.shape->size()) {
      Shape shape;
      for (const auto [a, b] : llvm::zip(*first.shape, *second.shape)) {
        shape.push_back(common(a, b, shape.size() + 2));
        machine_.symbols.markTested(a == b ? 0 : shape.back());
      }
      pack(view, std::move(shape));
    }
    view.stridesAreAssumed = true;
    return view;
  }

  Machine& machine_;
  const State& a_;
  const State& b_;
  Key context_;
  State merged_;
  std::vector<Value> lost_;
};

/// Merges the closest two until at most `limit` are left.
void mergeClosest(Machine& machine, States& states, std::size_t limit, KeySource& keys) {
  if (states.size() < 2) return;
  States kept;
  // distances[i][j], for j < i.
  std::vector<std::vector<std::size_t>> distances;
  const auto distancesTo = [&](const State& state) {
    std::vector<std::size_t> row;
    for (const State& other : kept) row.push_back(distance(machine, other, state));
    return row;
  };
  const auto remove = [&](std::size_t index) {
    const auto offset = static_cast<std::ptrdiff_t>(index);
    kept.erase(kept.begin() + offset);
    distances.erase(distances.begin() + offset);
    for (auto& row : llvm::drop_begin(distances, index)) row.erase(row.begin() + offset);
  };
  for (State& state : states) {
    distances.push_back(distancesTo(state));
    kept.push_back(std::move(state));
    std::size_t best = SIZE_MAX;
    std::size_t first = 0;
    std::size_t second = 0;
    for (std::size_t i = 0; i < kept.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        if (distances[i][j] < best) std::tie(best, first, second) = std::tuple(distances[i][j], j, i);
      }
    }
    if (best != 0 && kept.size() <= limit) continue;
    kept[first] = Merger(machine, kept[first], kept[second], keys.next()).run();
    remove(second);
  }
  states = std::move(kept);
}

/// The residual path lives as long as the function, so the cells that it made apart from the others would add up.
void shareCells(const Places& places, State& residual, const State& other) {
  const State before = residual;
  residual.cells.share(other.cells, [&](PlaceId place) {
    const Cell* mine = before.cells.find(place);
    const Cell* theirs = other.cells.find(place);
    return !wasCreatedIn(places, before, place) || (isDead(mine) && isDead(theirs)) || (mine && *mine == *theirs);
  });
}

}  // namespace

View withUnknownSizes(const Machine& machine, View view, Unknown identity) {
  view.shapeKey = identity;
  view.storedAs.reset();
  if (!view.isWholeBuffer) view.offset = machine.symbols.get(identity.part('o'), kNonNegative);
  if (view.shape) {
    Shape shape;
    for (std::size_t dim = 0; dim < view.shape->size(); ++dim)
      shape.push_back(machine.symbols.get(identity.part(dim), kNonNegative));
    pack(view, std::move(shape));
  }
  view.stridesAreAssumed = true;
  return view;
}

bool existsIn(const Places& places, const State& state, PlaceId place) {
  if (!wasCreatedIn(places, state, place)) return false;
  for (; place != PlaceId::None; place = places[place].parent) {
    if (isDead(state.cells.find(place))) return false;
  }
  return true;
}

void mergePaths(Machine& machine, States& states, std::size_t limit, Key context) {
  if (states.size() < 2) return;
  Reasons& reasons = machine.symbols.reasons;
  const llvm::SaveAndRestore because(reasons.current, reasons.add({Reason::Kind::Merge, {}, machine.memory.location}));
  KeySource keys(context);
  States main;
  std::optional<State> residual;
  for (State& state : states) {
    if (state.residual == ReasonId::None) {
      main.push_back(std::move(state));
    } else {
      residual = residual ? Merger(machine, *residual, state, keys.next()).run() : std::move(state);
    }
  }
  mergeClosest(machine, main, limit, keys);
  states = std::move(main);
  if (!residual) return;
  if (!states.empty()) shareCells(machine.places, *residual, states.front());
  const auto twin = llvm::find_if(states, [&](const State& state) { return distance(machine, state, *residual) == 0; });
  if (twin == states.end()) return states.push_back(std::move(*residual));
  // What the residual path forgot must not hide what the other one hangs on.
  const std::pair outcomes(twin->outcomes, twin->loopEntries);
  *twin = Merger(machine, *twin, *residual, keys.next()).run();
  std::tie(twin->outcomes, twin->loopEntries) = outcomes;
}

}  // namespace tensor_tidy
