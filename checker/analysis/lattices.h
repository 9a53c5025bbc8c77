// What a path knows of one place, apart from its value: one small lattice for each property.
// `join` gives what holds on both of two paths. It is commutative, associative and idempotent (lattices_test.cpp).
#pragma once

#include <llvm/Support/raw_ostream.h>

#include "checker/analysis/value.h"

namespace tensor_tidy {

/// Nothing yet, one value, or several.
template <typename T>
class Flat {
 public:
  Flat() = default;
  Flat(T value) : value_(std::move(value)) {}
  static Flat several() {
    Flat top;
    top.isSeveral_ = true;
    return top;
  }

  bool isEmpty() const { return !value_ && !isSeveral_; }
  bool isSeveral() const { return isSeveral_; }
  const std::optional<T>& value() const { return value_; }

  friend Flat join(const Flat& a, const Flat& b) { return a.isEmpty() ? b : b.isEmpty() || a == b ? a : several(); }
  bool operator==(const Flat&) const = default;

 private:
  std::optional<T> value_;
  bool isSeveral_ = false;
};

struct Death {
  enum class Cause : std::uint8_t { ScopeEnd, Return, TemporaryEnd, Freed, Reallocated, Replaced };
  Cause cause = Cause::ScopeEnd;
  Location location = 0;
  Key frame = 0;
  auto operator<=>(const Death&) const = default;
};

/// Alive, dead, or in doubt for a reason.
struct Liveness {
  std::optional<Death> death = {};
  ReasonId doubt = ReasonId::None;

  bool isAlive() const { return !death && doubt == ReasonId::None; }
  /// `merge` is the reason when the place is dead on one path only.
  friend Liveness join(const Liveness& a, const Liveness& b, ReasonId merge);
  bool operator==(const Liveness&) const = default;
  void dump(llvm::raw_ostream& out) const;
};

/// The handles that keep a place alive.
struct Owners {
  int count = 0;  ///< Those that the path knows. There are at least as many.
  /// Set when code that is not followed may hold more, so that the place outlives the last known one, or not.
  ReasonId escape = ReasonId::None;

  bool hasEscaped() const { return escape != ReasonId::None; }
  bool areNone() const { return count == 0 && !hasEscaped(); }
  bool isSole() const { return count == 1 && !hasEscaped(); }
  bool mayBeShared() const { return count > 1 || hasEscaped(); }
  /// `merge` is the reason when the counts differ.
  friend Owners join(const Owners& a, const Owners& b, ReasonId merge);
  bool operator==(const Owners&) const = default;
  void dump(llvm::raw_ostream& out) const;
};

/// The size of a block.
struct Extent {
  std::optional<Poly> bytes = {};
  bool isReserved = false;  ///< A container's buffer has more room than its size says.

  friend Extent join(const Extent& a, const Extent& b);
  bool operator==(const Extent&) const = default;
  void dump(llvm::raw_ostream& out) const;
};

/// Counts of the writes to a block. A view that remembers them can tell that the block has changed since.
struct Writes {
  unsigned all = 0;
  unsigned byViews = 0;   ///< Those that operators made in place.
  unsigned whenMask = 0;  ///< The count up to which what a view says of true values holds.

  unsigned refills() const { return all - byViews; }
  friend Writes join(const Writes& a, const Writes& b);
  bool operator==(const Writes&) const = default;
  void dump(llvm::raw_ostream& out) const;
};

/// The order of a block's elements.
struct Order {
  Shared<Source> copiedFrom = {};  ///< The view whose elements fill it, in their order.
  bool isFilledByHand = false;     ///< It need not be that of its owner's shape.
  bool stridesAreRead = false;     ///< The program has asked a view of it for its strides, and may follow them.

  friend Order join(const Order& a, const Order& b);
  bool operator==(const Order&) const = default;
  void dump(llvm::raw_ostream& out) const;
};

}  // namespace tensor_tidy
