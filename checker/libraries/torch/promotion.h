// The type and shape that the operands of an elementwise operator combine to.
#pragma once

#include "checker/libraries/torch/tensor.h"

namespace tensor_tidy::libtorch {

/// Bool, then the integers, then the floats; -1 when unknown or complex.
int categoryOf(Element element);
std::optional<Poly> promote(const View& a, const View& b);
std::optional<Shape> broadcast(const Shape& a, const Shape& b);

}  // namespace tensor_tidy::libtorch
