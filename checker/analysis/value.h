// What an object can hold. Buffers are places; a view says how one is read.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "checker/analysis/finding.h"
#include "checker/analysis/key.h"
#include "checker/analysis/polynomial.h"
#include "checker/analysis/reasons.h"
#include "checker/ir/element.h"

namespace tensor_tidy {

enum class PlaceId : std::uint32_t { None };

/// One library's kind of view: tensors, Mats.
struct Family {
  std::string_view noun;
  Element (*elementOf)(std::int64_t typeCode);
  bool isTensor;
};

/// How sure it is that a view shares the memory it came from, or that a copy does not.
enum class Certainty : std::uint8_t { Certain, OnHost, Possible };

/// What is known of whether a view shares the memory that it came from.
struct Sharing {
  Certainty certainty = Certainty::Certain;
  /// It was moved to a device that is chosen at run time, and only the CPU makes no copy.
  bool needsHost = false;
  /// For a possible copy, the buffers that it shares if no copy was made.
  std::vector<PlaceId> originals = {};
  std::vector<Note> history = {};  ///< Steps that explain who holds the memory.
  bool operator==(const Sharing&) const = default;
};

/// How a view came by memory that it does not own.
struct Borrow {
  Location site = 0;
  Origin origin = {};  ///< The site, or that of the view which it was taken from if that was dangling already.
  SourceRange call = {};
  std::string owner = {};  ///< As messages name it.
  PlaceId handle = PlaceId::None;
  Key frame = 0;
  unsigned writes = 0;   ///< The buffer's count of writes at the time.
  unsigned refills = 0;  ///< Those of them that its owner made.
  bool hasDeleter = false;
  bool isReadOnly = false;
  bool canAppendClone = false;
  bool operator==(const Borrow&) const = default;
};

/// An immutable value that is cheap to copy and compared by content.
template <typename T>
class Shared {
 public:
  Shared() = default;
  Shared(T value) : value_(std::make_shared<const T>(std::move(value))) {}
  explicit operator bool() const { return value_ != nullptr; }
  const T& operator*() const { return *value_; }
  const T* operator->() const { return value_.get(); }
  bool operator==(const Shared& other) const { return value_ == other.value_ || (*this && other && **this == *other); }

 private:
  std::shared_ptr<const T> value_;
};

/// What stands for true in a view that serves as a mask.
enum class Truth : std::uint8_t {
  Unknown,
  One,      ///< It holds only 0 and 1.
  AllBits,  ///< It may hold 255, as an image does.
};

constexpr std::int64_t kHost = 0;
constexpr std::int64_t kAccelerator = 1;

struct View {
  const Family* family = nullptr;
  PlaceId buffer = PlaceId::None;
  Poly offset;                     ///< In bytes.
  PlaceId keeper = PlaceId::None;  ///< What this view shares the ownership of.
  Poly typeCode;
  Poly device = kHost;
  std::optional<Shape> shape;
  Shape strides;  ///< In elements. With no shape, the view is contiguous.
  bool stridesAreAssumed = false;
  bool isImage = false;     ///< The shape is rows, columns and channels.
  bool isFromFile = false;  ///< Its sizes are those of an image file or a camera.
  bool isWholeBuffer = false;
  bool isBlank = false;  ///< It was made empty or zero, and not computed.
  Unknown shapeKey;      ///< Names the sizes of a view with no shape.
  std::optional<Borrow> borrow;
  Sharing sharing;
  Note layoutCause;
  Location lineage = 0;    ///< The borrow whose element type this view still has.
  Location wrappedAt = 0;  ///< The borrow that its values came from, through any operators.
  unsigned writesWhenKept = 0;
  Truth truth = Truth::Unknown;
  bool needsGradient = false;
  Shared<View> savedInput;  ///< A borrow that computing the gradient will read.
  /// The order of its elements, where that is known to differ from its shape or to be an image's.
  std::optional<Shape> storedAs;
  Location relabelledAt = 0;
  Location invertedAt = 0;  ///< Where its bytes were complemented.
  bool operator==(const View&) const = default;
};

struct Expr;
struct Stmt;

/// The view that a raw pointer was taken from.
struct Source {
  View view;
  PlaceId handle = PlaceId::None;
  std::string owner;
  Location site = 0;
  CallsId calls = CallsId::None;
  const Expr* object = nullptr;
  const Stmt* statement = nullptr;
  bool followsStrides = false;         ///< The library worked out the address.
  Element claimed = Element::Unknown;  ///< The type that it was asked for as, of a library that does not check.
  unsigned writes = 0;                 ///< The buffer's count of writes at the time.
  Origin origin() const { return {site, calls}; }
  bool operator==(const Source&) const = default;
};

struct Pointer {
  PlaceId place = PlaceId::None;
  Poly offset = {};  ///< In bytes.
  Shared<Source> source = {};
  bool owns = false;
  bool wasConst = false;  ///< A cast has dropped its const.

  bool isNull() const { return place == PlaceId::None; }
  Pointer plus(const Poly& bytes) const { return {place, offset + bytes, source, false, wasConst}; }
  bool operator==(const Pointer&) const = default;
};

/// A container that owns its elements.
struct Sequence {
  PlaceId buffer = PlaceId::None;
  Poly size;
  /// The elements that fit without a move; equal to the size unless room was reserved.
  std::optional<Poly> capacity;
  bool operator==(const Sequence&) const = default;
};

/// A range of elements that something else owns.
struct Span {
  Pointer data;
  Poly size;
  Location site = 0;  ///< Set for a library's array references, whose lifetime is checked.
  std::string owner = {};
  PlaceId firstHolder = PlaceId::None;
  bool operator==(const Span&) const = default;
};

using Value = std::variant<Unknown, Poly, Pointer, Sequence, Span, Shared<View>>;

inline const View* viewIn(const Value& value) {
  const auto* view = std::get_if<Shared<View>>(&value);
  return view ? &**view : nullptr;
}

}  // namespace tensor_tidy
