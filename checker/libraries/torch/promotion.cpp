#include "checker/libraries/torch/promotion.h"

namespace tensor_tidy::libtorch {

int categoryOf(Element element) {
  return element == Element::Unknown || isComplex(element) ? -1
         : element == Element::Bool                        ? 0
         : isFloating(element)                             ? 2
                                                           : 1;
}

std::optional<Poly> promote(const View& a, const View& b) {
  if (a.typeCode == b.typeCode) return a.typeCode;
  const Element first = elementOf(a);
  const Element second = elementOf(b);
  if (categoryOf(first) < 0 || categoryOf(second) < 0) return {};
  if (categoryOf(first) != categoryOf(second)) return categoryOf(first) > categoryOf(second) ? a.typeCode : b.typeCode;
  // Within a category, a tensor with no dimensions gives way.
  if (!a.shape || !b.shape) return {};
  if (a.shape->empty() != b.shape->empty()) return a.shape->empty() ? b.typeCode : a.typeCode;
  if (tensor_tidy::sizeOf(first) == tensor_tidy::sizeOf(second)) return {};
  return tensor_tidy::sizeOf(first) > tensor_tidy::sizeOf(second) ? a.typeCode : b.typeCode;
}

std::optional<Shape> broadcast(const Shape& a, const Shape& b) {
  Shape result = a.size() >= b.size() ? a : b;
  for (const auto [size, other] : llvm::zip(llvm::reverse(result), llvm::reverse(a.size() >= b.size() ? b : a))) {
    if (size == 1 || (other != 1 && other.isConstant())) {
      size = other;
    } else if (other != 1 && other != size && !size.isConstant()) {
      return {};
    }
  }
  return result;
}

}  // namespace tensor_tidy::libtorch
