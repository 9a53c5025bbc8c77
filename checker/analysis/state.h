// The contents of memory on one path. Copies share structure, so forking a path is cheap.
#pragma once

#include <array>
#include <memory>

#include "checker/analysis/constraints.h"
#include "checker/analysis/lattices.h"
#include "checker/analysis/outcomes.h"
#include "checker/analysis/places.h"

namespace tensor_tidy {

struct Cell {
  Value value;
  llvm::SmallVector<PlaceId, 2> parts;    ///< The fields and elements that have cells.
  llvm::SmallVector<PlaceId, 2> holders;  ///< Places that came to own or point at this one, for messages.
  Location storedAt = 0;

  Liveness liveness;
  Owners owners;
  Extent extent;
  Writes writes;
  Order order;
  Flat<const Type*> filledAs;  ///< For memory that was allocated as bytes, the type that it is cast to.
  Location freedByDeleter = 0;
  bool isPointedAt = false;  ///< A pointer into it has been kept, or wrapped.
  /// Code that is not followed may have changed the value, which was read before, and is presumed not to.
  ReasonId presumption = ReasonId::None;

  bool operator==(const Cell&) const = default;
};

/// A persistent trie from places to cells.
class Cells {
 public:
  static constexpr std::size_t capacity() { return std::size_t{1} << (kBits * kLevels); }

  const Cell* find(PlaceId place) const;
  /// The place's cell, unshared. A new one is empty, and sets `isNew`.
  Cell& edit(PlaceId place, bool& isNew);
  void erase(PlaceId place);
  /// Visits, in order, each place whose cell the two do not share.
  static void forEachDifference(const Cells& a, const Cells& b, llvm::function_ref<void(PlaceId)> visit);
  /// Takes over each cell of `other` that `canShare` accepts, so that later comparisons pass it by.
  void share(const Cells& other, llvm::function_ref<bool(PlaceId)> canShare);

 private:
  static constexpr unsigned kBits = 4;
  static constexpr unsigned kLevels = 6;
  using Node = std::array<std::shared_ptr<void>, 1U << kBits>;

  static unsigned digit(PlaceId place, unsigned level);
  static void compare(const void* a, const void* b, unsigned levels, std::uint32_t prefix,
                      llvm::function_ref<void(PlaceId)> visit);
  static void share(std::shared_ptr<void>& mine, const std::shared_ptr<void>& theirs, unsigned levels,
                    std::uint32_t prefix, llvm::function_ref<bool(PlaceId)> canShare);
  std::shared_ptr<void>& slot(PlaceId place);

  std::shared_ptr<void> root_;
};

struct State {
  Cells cells;
  Constraints constraints;
  Outcomes outcomes;
  /// The tests by which it entered loops. The constraints forget them, since the path stands for shorter runs too.
  Outcomes loopEntries;
  /// The path threw or became impossible in the middle of a statement, whose rest then has no effect.
  bool hasEnded = false;
  /// A model has taken an input to be such that an operation reallocates.
  bool presumesInputs = false;
  /// Set when the path may not stand for all the runs that it should. Nothing is proved on it.
  ReasonId imprecision = ReasonId::None;
  /// Set on the one path that gathers the unlikely ways to get here, such as a loop that never runs.
  ReasonId residual = ReasonId::None;
  /// The last `try` whose handler the path went through.
  const Stmt* caught = nullptr;
};

using States = std::vector<State>;

inline void appendTo(States& into, States from) { std::ranges::move(from, std::back_inserter(into)); }

/// One line for each cell.
void dump(const State& state, const Places& places, llvm::raw_ostream& out);

}  // namespace tensor_tidy
