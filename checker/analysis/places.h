// Every variable, field, element and buffer that any path has met, and what is true of it on all paths.
#pragma once

#include <deque>
#include <unordered_map>

#include "checker/analysis/value.h"
#include "checker/ir/program.h"

namespace tensor_tidy {

enum class Storage : std::uint8_t {
  Local,
  Temporary,
  Heap,
  Constant,  ///< A static that is built where a path first needs it.
  Static,
  Caller,   ///< Reached through the arguments of the function that the analysis started in.
  Unknown,  ///< Came from code that was not followed.
};

enum class Allocator : std::uint8_t { Unknown, New, NewArray, Malloc, Mapping, Device, Container };

struct Place {
  Storage storage = Storage::Heap;
  const Type* type = nullptr;
  /// A block has elements at byte offsets, and no fields.
  bool isBlock = false;
  const Type* elementType = nullptr;
  Allocator allocator = Allocator::Unknown;
  bool isReadOnly = false;
  /// Its last known owner frees it, even though the path did not see it allocated.
  bool isOwnedOnEntry = false;
  std::string name = {};
  Location location = 0;
  const Variable* variable = nullptr;
  const Function* function = nullptr;
  std::optional<std::string> text = {};
  Unknown initial = {};
  /// For the record that a borrowing view and its aliases keep alive, the site where the memory was wrapped.
  Location loan = 0;

  PlaceId parent = PlaceId::None;
  PlaceId root = PlaceId::None;
  std::optional<Poly> offset = {};  ///< Set for an element.
  Key keyInParent = 0;

  /// Whether it exists on paths that have never touched it.
  bool predatesPaths() const { return storage >= Storage::Static; }
};

/// Starts the name of a field that a library refills before each use, so a stale view may be left in it.
constexpr llvm::StringLiteral kSlotPrefix = "$slot";

class Places {
 public:
  Places() { places_.emplace_back().storage = Storage::Unknown; }

  const Place& operator[](PlaceId id) const { return places_[static_cast<std::size_t>(id)]; }
  std::size_t size() const { return places_.size(); }

  /// The same key always gives the same place.
  PlaceId root(Key key, Place place);
  PlaceId field(PlaceId object, llvm::StringRef name, const Type* type = nullptr);
  void setReason(PlaceId id, ReasonId reason) { places_[static_cast<std::size_t>(id)].initial.reason = reason; }
  PlaceId element(PlaceId block, const Poly& offset, const Type* type);
  /// The part of `object` that corresponds to `part` of another object.
  PlaceId counterpart(PlaceId object, PlaceId part);
  bool isWithin(PlaceId part, PlaceId object) const;

 private:
  PlaceId child(PlaceId parent, Key keyInParent, llvm::function_ref<void(Place&)> describe);

  std::deque<Place> places_;
  std::unordered_map<Key, PlaceId> byKey_;
};

}  // namespace tensor_tidy
