// Turns the paths after a loop's first iterations into ones that stand for the start of any later iteration.
// It learns what changes from those first ones, and then confirms by induction that one more changes nothing else.
#pragma once

#include <llvm/ADT/MapVector.h>

#include "checker/analysis/machine.h"

namespace tensor_tidy {

class Widening {
 public:
  /// `rounds` holds the paths after each of the first iterations.
  Widening(Machine& machine, const State& entry, llvm::ArrayRef<States> rounds, Key context);

  /// How many iterations went before.
  const Poly& iterations() const { return iterations_; }
  /// Widens the current path.
  void widen();
  /// Havocs, on the current path, all that is no induction variable.
  void havoc() { apply(false); }
  /// Whether one of `heads`, the widened paths, stands for `after` too, which is one iteration on.
  /// If not, the next widening will forget more.
  bool confirm(const States& heads, const State& after);
  /// Whether one of `heads` stands for a path from the first iterations.
  bool covers(const States& heads, const State& early) { return mismatches(heads, early).empty(); }

 private:
  /// From the least that is forgotten to the most.
  enum class Loss : std::uint8_t {
    Nothing,
    Measure,  ///< A number, a pointer's offset, a container's size, a view's shape, or the elements with no cell.
    Value,
    Lifetime,  ///< It may be dead.
  };

  struct Change {
    Loss loss = Loss::Nothing;
    /// An induction variable's measure is `start + step * iterations`.
    Poly start = {};
    std::optional<Poly> step = {};
  };

  /// The elements of one container that the first iterations changed, or took a share in.
  struct Visits {
    llvm::SmallDenseSet<PlaceId> elements;
    bool changesThem = false;
  };

  using Mismatches = std::vector<std::pair<PlaceId, Loss>>;

  Value valueIn(const State& state, PlaceId place);
  std::optional<Poly> measure(const State& state, PlaceId place);
  Change learn(PlaceId place, llvm::ArrayRef<States> rounds);
  void noteVisit(PlaceId place, const State& state);
  /// Later iterations do the like to the other elements.
  void havocUnvisited();
  void apply(bool includesInduction);
  void forgetMeasure(PlaceId place, const Poly& now);

  /// What the closest of the heads would have to forget.
  Mismatches mismatches(const States& heads, const State& other);
  Loss lossAt(PlaceId place, const State& head, const State& other);
  Loss lossBetween(const View& first, const View& second, const State& head, const State& other) const;
  /// The same block, or two that an iteration allocates in the same way.
  bool areAlike(PlaceId first, PlaceId second, const State& head, const State& other) const;

  Machine& machine_;
  const State& entry_;
  Key context_;
  Poly iterations_;
  llvm::MapVector<PlaceId, Change> changes_;
  llvm::MapVector<PlaceId, Visits> visits_;
};

}  // namespace tensor_tidy
