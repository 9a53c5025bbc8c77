// Reads and changes the objects of the current path: values, ownership and lifetimes.
#pragma once

#include <functional>

#include "checker/analysis/solver.h"

namespace tensor_tidy {

class Memory {
 public:
  Memory(Places& places, Symbols& symbols, State& state, KeySource& keys)
      : places_(places), symbols_(symbols), state_(state), keys_(keys) {}

  const Place& operator[](PlaceId place) const { return places_[place]; }
  const Cell* find(PlaceId place) const { return state_.cells.find(place); }
  /// An empty cell where the path has not touched the place.
  const Cell& cell(PlaceId place) const;
  Cell& edit(PlaceId place);
  Unknown unknown() { return {keys_.next(), reason()}; }
  ReasonId reason() const { return symbols_.reasons.current; }

  // Places
  PlaceId create(Place place);
  PlaceId createBlock(const Type* elementType, Allocator allocator, std::optional<Poly> bytes);
  /// The memory behind an unknown pointer or handle.
  PlaceId blockBehind(Unknown identity, const Type* elementType, bool isOwned = false);
  PlaceId field(PlaceId object, llvm::StringRef name, const Type* type = nullptr);
  /// The object of that type which the pointer points at.
  PlaceId objectAt(const Pointer& pointer, const Type* type);
  /// The same address, in the outermost array around it.
  Pointer flatten(Pointer pointer) const;
  /// Whether nothing has been stored in the place, or copied or read into anything around it.
  bool isUntouched(PlaceId place) const { return peek(place) == Value(places_[place].initial); }
  llvm::SmallVector<PlaceId, 2> partsOf(PlaceId place) const;

  // Values
  /// What the place holds, with nothing made of an unknown.
  Value peek(PlaceId place) const { return valueIn(state_, place); }
  Value valueIn(const State& state, PlaceId place) const;
  Value load(PlaceId place, const Type* type = nullptr);
  /// Gives an unknown the form that its type implies.
  Value shaped(Value value, const Type* type);
  Poly number(const Value& value, Range range = {});
  Poly number(PlaceId place, Range range = {}) { return number(load(place), range); }
  Pointer pointer(const Value& value, const Type* target = nullptr);
  Sequence sequence(PlaceId place, const Type* type);
  void store(PlaceId place, Value value);
  /// Stores a value that already counts as an owner, and gives up the old one without releasing it.
  void overwrite(PlaceId place, Value value);
  void storeSequence(PlaceId place, const Sequence& sequence);
  /// Notes a write through a pointer, which may hit any element that is not provably elsewhere.
  void noteWrite(const Pointer& pointer);

  // Whole objects
  void copy(PlaceId to, PlaceId from, const Type* type = nullptr) { transfer(to, from, type, false); }
  void move(PlaceId to, PlaceId from, const Type* type = nullptr) { transfer(to, from, type, true); }
  /// A value for the place of which nothing is known.
  Unknown havocked(PlaceId place);
  /// Havocs the contents. What they owned may be freed or not.
  void forget(PlaceId place);
  /// Destroys the fields or elements.
  void clear(PlaceId place, Death::Cause cause);
  /// Destroys the contents, and leaves the place fit to hold others.
  void reset(PlaceId place, Death::Cause cause);

  // Lifetimes
  void destroy(PlaceId place, Death::Cause cause);
  /// Code that is not followed may own the place too, so it need not die with its last known owner.
  void escape(PlaceId place);
  /// Gives up a value that may live on unseen.
  void drop(const Value& value);
  /// Nothing says any more that the place is alive, nor what it owns.
  void abandon(PlaceId place);
  void notePointedAt(PlaceId place);
  /// A container may have moved its elements, so what pointed at them may dangle.
  void mayMove(PlaceId block);
  /// Why the place, or what it is a part of, may be dead. None when it is known to be alive, or dead.
  ReasonId doubtAbout(PlaceId place) const;
  std::optional<Death> deathOf(PlaceId place) const;
  /// The first place that still owns or points at this one, or else the last that did.
  PlaceId holderOf(PlaceId place) const;
  /// The variable or outside object through which the place is still reached, or None.
  PlaceId anchorOf(PlaceId place) const;
  /// The variable or member that a reader knows the place by; empty for a temporary.
  std::string nameOf(PlaceId place) const;
  /// As nameOf, worded for a message.
  std::string describe(PlaceId place) const;
  /// Visits the place, its parts, and the elements of the containers among them.
  void forEachWithin(PlaceId place, llvm::function_ref<void(PlaceId)> visit, int depth = 0);

  /// The code being run.
  Location location = 0;
  Key frame = 0;
  /// Each place that was given a value which borrows, in order.
  std::vector<PlaceId> borrowers;
  std::function<void(PlaceId)> beforeDestroy;
  /// Told the site of a borrow, or of a raw pointer, whose later uses the analysis will not see.
  std::function<void(Location, bool isPointer)> onLost;
  void lose(const Value& value) const;
  /// The cells changed so far, as a measure of work.
  std::size_t edits = 0;

 private:
  void transfer(PlaceId to, PlaceId from, const Type* type, bool isMove);
  void transferParts(PlaceId to, PlaceId from, const Type* type, bool isMove);
  Sequence duplicate(const Sequence& original);
  void release(const Value& value, Death::Cause cause);
  void dropParts(PlaceId place);
  /// Drops the values of the place and its parts.
  void dropWithin(PlaceId place);
  bool holds(PlaceId holder, PlaceId place) const;
  void addHolder(PlaceId place, PlaceId holder);

  Places& places_;
  Symbols& symbols_;
  State& state_;
  KeySource& keys_;
  int depth_ = 0;
};

/// A symbolic integer of this size or more is taken never to wrap around, or `int n = v.size()` would lose the size.
constexpr std::int64_t kBytesThatNeverWrap = 4;
/// The values that a symbol of that type can have.
Range rangeOf(const Type& type);

/// Something outside holds a place that exists before any path touches it.
inline Owners initialOwners(const Place& place) {
  return {1, place.isOwnedOnEntry ? ReasonId::None : ReasonId::Outside};
}

/// What the value shares the ownership of, or None.
PlaceId ownedBy(const Value& value);
/// Whether the value refers to a tensor's or a shape's memory that something else must keep alive.
bool borrows(const Value& value);

}  // namespace tensor_tidy
