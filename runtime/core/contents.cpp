#include "runtime/core/contents.h"

#include <algorithm>
#include <cmath>

namespace tensorsan {
namespace {

/// Volatile keeps the read from becoming a checked memcpy.
template <typename T>
T load(uintptr_t address) {
  using Unaligned [[gnu::aligned(1)]] = const volatile T;
  return *reinterpret_cast<Unaligned*>(address);
}

/// Odd, so that it does not keep to one column of a table.
uint64_t sampleStep(uint64_t count, uint64_t samples) { return count <= samples ? 1 : (count / samples) | 1; }

/// What the bits of a float or a double look like. A small integer's are a denormal number, or a NaN if it is negative.
enum class Look { Zero, Ordinary, SmallInteger, Strange };

Look lookAt(uintptr_t address, uint32_t size) {
  constexpr int64_t kSmall = 1 << 16;
  const int64_t integer = size == 4 ? load<int32_t>(address) : load<int64_t>(address);
  const double magnitude = std::abs(size == 4 ? load<float>(address) : load<double>(address));
  if (integer != 0 && integer > -kSmall && integer < kSmall) return Look::SmallInteger;
  // What AddressSanitizer fills new memory with says as little as zero does.
  if (magnitude == 0 || load<uint32_t>(address) == 0xbebebebe) return Look::Zero;
  return magnitude > 1e-10 && magnitude < 1e10 ? Look::Ordinary : Look::Strange;
}

constexpr uint64_t kValueSamples = 64;

/// Whether some of the sampled values have that look, and all the others are zero.
bool looksLike(Look wanted, const View& view) {
  const uint64_t count = elementCount(view);
  bool found = false;
  for (uint64_t i = 0; i < count; i += sampleStep(count, kValueSamples)) {
    const Look look = lookAt(view.data + i * view.type.size, view.type.size);
    if (look != wanted && look != Look::Zero) return false;
    found = found || look == wanted;
  }
  return found;
}

double valueAt(uintptr_t address, ElementType type) {
  const bool isFloat = type.kind == Scalar::Float, isSigned = type.kind == Scalar::Signed;
  if (type.size == 1) return isSigned ? load<int8_t>(address) : load<uint8_t>(address);
  if (type.size == 2) return isSigned ? load<int16_t>(address) : load<uint16_t>(address);
  if (type.size == 4) return isFloat ? load<float>(address) : static_cast<double>(load<int32_t>(address));
  return isFloat ? load<double>(address) : static_cast<double>(load<int64_t>(address));
}

constexpr uint64_t kPixelSamples = 4096;

/// The mean second difference along the dimensions that are longer than the channels, so that a gradient counts as
/// smooth.
double roughnessOf(const View& view, const View& picture) {
  double sum = 0, terms = 0;
  const uint64_t count = elementCount(picture);
  for (uint64_t i = 0; i < count; i += sampleStep(count, kPixelSamples)) {
    const auto offset = static_cast<int64_t>(i * picture.type.size);
    const auto at = [&](int64_t step) { return valueAt(picture.data + offset + step, picture.type); };
    for (int axis = 0; axis < view.rank; ++axis) {
      const int64_t size = view.sizes[axis], stride = view.strides[axis];
      if (size <= std::max<int64_t>(2, picture.sizes[2]) || stride == 0) continue;
      const int64_t index = offset / stride % size;
      const int64_t end = offset + stride + picture.type.size;
      if (index == 0 || index == size - 1 || static_cast<uint64_t>(end) > extent(picture)) continue;
      sum += std::abs(at(-stride) - 2 * at(0) + at(stride));
      ++terms;
    }
  }
  return terms > 0 ? sum / terms : NAN;
}

}  // namespace

uint64_t fingerprint(const View& view) {
  const uint64_t words = extent(view) / sizeof(uint32_t), step = sampleStep(words, kValueSamples);
  uint64_t hash = 1;
  for (uint64_t i = 0; i < words; i += step)
    hash = (hash ^ load<uint32_t>(view.data + i * sizeof(uint32_t))) * 0x100000001b3;
  return hash | 1;
}

bool holdsBitsOf(const View& view, ElementType declared) {
  if (view.type.size < 4 || !isDense(view)) return false;
  if (view.type.kind == Scalar::Float) {
    return (declared.kind == Scalar::Signed || declared.kind == Scalar::Unsigned) && looksLike(Look::Ordinary, view);
  }
  return declared.kind == Scalar::Float && declared.size == view.type.size && looksLike(Look::SmallInteger, view);
}

bool isLaidOutAs(const View& view, const View& picture) {
  return isDense(picture) && extent(view) == extent(picture) &&
         2 * roughnessOf(view, picture) < roughnessOf(picture, picture);
}

}  // namespace tensorsan
