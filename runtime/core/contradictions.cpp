#include "runtime/core/contradictions.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <span>

namespace tensorsan {
namespace {

/// The dimensions that move through memory.
class Shape {
 public:
  enum class Order { Declared, Memory };

  Shape(const View& view, Order order) {
    std::array<int64_t, View::kMaxRank> strides{};
    for (int i = 0; i < view.rank; ++i) {
      if (view.sizes[i] == 1 || view.strides[i] == 0) continue;
      size_t at = rank_++;
      for (; order == Order::Memory && at > 0 && strides[at - 1] < view.strides[i]; --at) {
        sizes_[at] = sizes_[at - 1];
        strides[at] = strides[at - 1];
      }
      sizes_[at] = view.sizes[i];
      strides[at] = view.strides[i];
    }
  }

  std::span<const int64_t> sizes() const { return {sizes_.data(), rank_}; }
  size_t rank() const { return rank_; }
  int64_t fromEnd(size_t index) const { return index < rank_ ? sizes_[rank_ - 1 - index] : 1; }
  bool is(std::initializer_list<int64_t> sizes) const { return std::ranges::equal(this->sizes(), sizes); }
  bool permutes(const Shape& other) const { return std::ranges::is_permutation(sizes(), other.sizes()); }
  bool operator==(const Shape&) const = default;

 private:
  std::array<int64_t, View::kMaxRank> sizes_{};
  size_t rank_ = 0;
};

bool isInteger(ElementType type) {
  return type.kind == Scalar::Signed || type.kind == Scalar::Unsigned || type.kind == Scalar::Bool ||
         type.kind == Scalar::Pointer;
}

bool isByte(ElementType type) { return type.size == 1 && type.kind != Scalar::Bool; }

/// The view steps from one of the wider elements to the next, and takes a part of each: one channel of packed pixels.
bool picksParts(const View& view, ElementType wider) {
  const auto isWholeStep = [&](int axis) { return view.sizes[axis] == 1 || view.strides[axis] % wider.size == 0; };
  return view.type.size < wider.size && !isDense(view) &&
         std::ranges::all_of(std::views::iota(0, view.rank), isWholeStep);
}

/// A cast on purpose rescales the count. A shape that still counts the owner's elements gives the mistake away.
bool hasWrongType(const View& view, const View& owner) {
  if (areCompatible(view.type, owner.type) || picksParts(view, owner.type)) return false;
  const uint64_t count = elementCount(view);
  if (count == elementCount(owner)) return true;
  if (!isPicture(owner) || isByte(view.type) || isByte(owner.type) || extent(view) == extent(owner)) return false;
  return count == static_cast<uint64_t>(owner.sizes[1] * owner.sizes[2]) && view.type.size != 2 * owner.type.size;
}

Verdict compareWithPicture(const View& view, const Shape& shape, const View& picture) {
  const int64_t rows = picture.sizes[0], columns = picture.sizes[1], channels = picture.sizes[2];
  const uint64_t count = elementCount(view), row = columns * channels;
  if (count == elementCount(picture)) {
    const bool planarBatch = channels > 1 && shape.rank() == 4 && shape.fromEnd(2) == channels &&
                             shape.fromEnd(0) == columns && columns != channels;
    const bool planes = channels > 1 && shape.is({channels, rows * columns});
    return planarBatch || planes ? Verdict::WrongOrder : Verdict::Unrelated;
  }
  // The first rows or pixels, when they happen to look like one plane.
  if (shape.rank() > 0 && static_cast<uint64_t>(shape.fromEnd(0)) == row) return Verdict::Unrelated;
  if (shape.fromEnd(0) == channels && (shape.fromEnd(1) == columns || count <= row)) return Verdict::Unrelated;
  if (shape.is({rows, columns}) || shape.is({rows, columns, shape.fromEnd(0)}) ||
      shape.is({shape.fromEnd(2), rows, columns})) {
    return Verdict::WrongChannels;
  }
  return shape.rank() >= 2 && count > row && count % row != 0 ? Verdict::WrongRowLength : Verdict::Unrelated;
}

Verdict compareLayout(const View& view, const View& owner) {
  const Shape shape(view, Shape::Order::Memory), ownerShape(owner, Shape::Order::Memory);
  if (!isDense(view)) return Verdict::Unrelated;
  const Shape declared(owner, Shape::Order::Declared);
  if (!isDense(owner)) {
    // An equal count alone proves nothing: an image's top half has as many pixels as its left half.
    const bool isFlat = shape.rank() == 1 && elementCount(view) == elementCount(owner);
    const bool isPlanar = shape.is({declared.fromEnd(0), declared.fromEnd(2), declared.fromEnd(1)});
    return shape == declared || (owner.isImage && (isFlat || isPlanar)) ? Verdict::IgnoresStrides : Verdict::Unrelated;
  }
  if (shape == ownerShape) return Verdict::Agrees;
  if (shape == declared) return Verdict::IgnoresStrides;
  // Between tensors, any other shape may be a reshape.
  if (!view.isImage && !owner.isImage) return Verdict::Unrelated;
  if (shape.permutes(ownerShape)) return Verdict::WrongOrder;
  if (isPicture(owner)) return compareWithPicture(view, shape, owner);
  const bool firstOfInterleaved = isPicture(view) && view.sizes[2] == 1 && view.sizes[1] != ownerShape.fromEnd(0) &&
                                  ownerShape.fromEnd(0) <= 4 &&
                                  ownerShape.is({view.sizes[0], view.sizes[1], ownerShape.fromEnd(0)});
  return firstOfInterleaved ? Verdict::WrongChannels : Verdict::Unrelated;
}

}  // namespace

bool isPicture(const View& view) { return view.isImage && view.rank == 3 && view.sizes[0] > 1 && view.sizes[1] > 1; }

bool confusesPlanes(const View& from, const View& to, const View& picture) {
  const int64_t rows = picture.sizes[0], columns = picture.sizes[1], channels = picture.sizes[2];
  const Shape before(from, Shape::Order::Declared), after(to, Shape::Order::Declared);
  if (before == after) return false;
  if (after.is({rows, columns, channels})) return before.is({channels, rows, columns});
  const bool isFlatView = from.data == picture.data && before.rank() == 1;
  return after.is({channels, rows, columns}) && (before.is({rows, columns, channels}) || isFlatView);
}

bool areCompatible(ElementType a, ElementType b) {
  if (a.kind == Scalar::Unknown || b.kind == Scalar::Unknown) return true;
  if (a.size != b.size) return false;
  return a.kind == b.kind || (isInteger(a) && isInteger(b)) || (a.size == 2 && (isInteger(a) || isInteger(b)));
}

Verdict compare(const View& view, const Owner& owner) {
  // One image header over another is a cast on purpose.
  if (view.isImage && owner.view.isImage) return Verdict::Unrelated;
  const bool sameStart = view.data == owner.view.data;
  if (owner.provesType && hasWrongType(view, owner.view) && (sameStart || owner.bounds)) return Verdict::WrongType;
  if (!sameStart || !areCompatible(view.type, owner.view.type) || view.type.size != owner.view.type.size) {
    return Verdict::Unrelated;
  }
  const Verdict verdict = compareLayout(view, owner.view);
  return owner.provesLayout || verdict == Verdict::Agrees ? verdict : Verdict::Unrelated;
}

bool contradictsPointer(const View& view, ElementType pointee, uint64_t available) {
  if (pointee.kind == Scalar::Object) return !isByte(view.type) || extent(view) != available;
  if (isByte(pointee) || areCompatible(view.type, pointee) || picksParts(view, pointee)) return false;
  if (isByte(view.type)) return available != 0 && elementCount(view) * pointee.size == available;
  // Words are packed and unpacked on purpose, but nothing wider is made of floats.
  const bool joinsFloats = pointee.kind == Scalar::Float && view.type.size > pointee.size;
  return view.type.size == pointee.size || joinsFloats || extent(view) != available;
}

bool contradictsContainer(const View& view, ElementType element, uint64_t bytes) {
  if (element.kind == Scalar::Object) return contradictsPointer(view, element, bytes);
  if (isByte(element) || areCompatible(view.type, element) || picksParts(view, element)) return false;
  // A container that grew by itself is more than half full.
  const uint64_t count = elementCount(view), capacity = bytes / element.size;
  // Any part of one may be sent or hashed as bytes.
  if (isByte(view.type)) return count == capacity;
  // from_blob(doubles.data(), {4}) takes the default dtype, however few of the doubles it wants.
  const bool isDefaultOverDoubles =
      element.kind == Scalar::Float && element.size == 8 && view.type.kind == Scalar::Float && view.type.size == 4;
  return count <= capacity && (count > capacity / 2 || isDefaultOverDoubles);
}

}  // namespace tensorsan
