// Shapes and strides. A size that is not constant is taken to exceed 1, as it does for all but degenerate inputs.
#pragma once

#include "checker/analysis/value.h"

namespace tensor_tidy {

Element elementOf(const View& view);
Shape packedStrides(const Shape& shape);
/// Gives the view this shape, contiguously.
void pack(View& view, Shape shape);
/// Gives the view the other's shape and strides, be they known or not.
void takeLayout(View& view, const View& other);
/// Nothing is known of the view's shape or strides any more; `key` names the sizes.
void forgetShape(View& view, Unknown key);
Shape withoutOnes(const Shape& shape);

/// None when the two cannot be compared.
std::optional<bool> isLarger(const Poly& a, const Poly& b);
/// By its strides, be they known or assumed.
bool isContiguous(const View& view);
/// Known, and not only assumed, to be other than contiguous.
bool isScattered(const View& view);
/// How many elements lie in order from the start of a view with a shape.
Poly contiguousRun(const View& view);
/// The dimensions from the largest stride to the smallest, when the strides can be compared.
std::optional<std::vector<std::size_t>> memoryOrder(const View& view);
/// Strides with no gaps that keep the dimensions in that order.
Shape stridesInOrder(const Shape& shape, llvm::ArrayRef<std::size_t> order);
/// The strides that show the same elements in a new shape, or none when that takes a copy.
std::optional<Shape> stridesForReshape(const View& view, const Shape& shape);
/// The distance from the first element to just past the last.
std::optional<Poly> elementsSpanned(const View& view);

}  // namespace tensor_tidy
