#include "checker/analysis/geometry.h"

#include <llvm/ADT/STLExtras.h>

#include <numeric>

namespace tensor_tidy {

std::optional<bool> isLarger(const Poly& a, const Poly& b) {
  const auto exceeds = [](const Poly& large, const Poly& small) {
    const std::optional<Poly> ratio = large.dividedBy(small);
    return (large - small).isPositiveForSizes() || (ratio && *ratio != 1 && ratio->isPositiveForSizes());
  };
  if (exceeds(a, b)) return true;
  if (a == b || exceeds(b, a)) return false;
  return {};
}

Element elementOf(const View& view) {
  const std::optional<std::int64_t> code = view.typeCode.constant();
  return code ? view.family->elementOf(*code) : Element::Unknown;
}

Shape packedStrides(const Shape& shape) {
  std::vector<std::size_t> order(shape.size());
  std::iota(order.begin(), order.end(), 0);
  return stridesInOrder(shape, order);
}

void pack(View& view, Shape shape) {
  view.strides = packedStrides(shape);
  view.shape = std::move(shape);
  view.stridesAreAssumed = false;
  view.layoutCause = {};
}

void takeLayout(View& view, const View& other) {
  view.shape = other.shape;
  view.strides = other.strides;
  view.shapeKey = other.shapeKey;
  view.stridesAreAssumed = other.stridesAreAssumed;
  view.layoutCause = other.layoutCause;
}

void forgetShape(View& view, Unknown key) {
  view.shape.reset();
  view.strides.clear();
  view.shapeKey = key;
  view.stridesAreAssumed = true;
}

Shape withoutOnes(const Shape& shape) {
  Shape rest = shape;
  llvm::erase(rest, Poly(1));
  return rest;
}

bool isContiguous(const View& view) {
  if (!view.shape) return true;
  const Poly count = productOf(*view.shape);
  return count == 0 || contiguousRun(view) == count;
}

bool isScattered(const View& view) { return !view.stridesAreAssumed && !isContiguous(view); }

Poly contiguousRun(const View& view) {
  Poly run = 1;
  for (const auto [size, stride] : llvm::reverse(llvm::zip(*view.shape, view.strides))) {
    if (size == 1) continue;
    if (stride != run) break;
    run = run * size;
  }
  return run;
}

std::optional<std::vector<std::size_t>> memoryOrder(const View& view) {
  std::vector<std::size_t> order;
  std::vector<std::size_t> ones;
  for (std::size_t dim = 0; dim < view.strides.size(); ++dim) {
    if ((*view.shape)[dim] == 1) {
      ones.push_back(dim);
      continue;
    }
    if (view.strides[dim] == 0) return {};
    auto at = order.end();
    for (; at != order.begin(); --at) {
      const std::optional<bool> larger = isLarger(view.strides[dim], view.strides[*(at - 1)]);
      if (!larger) return {};
      if (!*larger) break;
    }
    order.insert(at, dim);
  }
  order.insert(order.begin(), ones.begin(), ones.end());
  return order;
}

Shape stridesInOrder(const Shape& shape, llvm::ArrayRef<std::size_t> order) {
  Shape strides(shape.size());
  Poly stride = 1;
  for (const std::size_t dim : llvm::reverse(order)) {
    strides[dim] = stride;
    stride = stride * shape[dim];
  }
  return strides;
}

std::optional<Shape> stridesForReshape(const View& view, const Shape& shape) {
  if (isContiguous(view)) return packedStrides(shape);
  // Dimensions that step evenly into each other form a block, and each block must map onto whole new dimensions.
  struct Block {
    Poly count;
    Poly stride;
  };
  std::vector<Block> blocks;
  for (const auto [size, stride] : llvm::reverse(llvm::zip(*view.shape, view.strides))) {
    if (size == 1) continue;
    if (!blocks.empty() && stride == blocks.back().count * blocks.back().stride) {
      blocks.back().count = blocks.back().count * size;
    } else {
      blocks.push_back({size, stride});
    }
  }
  Shape strides(shape.size(), 1);
  std::size_t dim = shape.size();
  for (const Block& block : blocks) {
    Poly covered = 1;
    while (covered != block.count) {
      if (dim == 0) return {};
      --dim;
      strides[dim] = covered * block.stride;
      covered = covered * shape[dim];
    }
  }
  return strides;
}

std::optional<Poly> elementsSpanned(const View& view) {
  if (!view.shape) return {};
  if (isContiguous(view)) return productOf(*view.shape);
  Poly last = 0;
  for (const auto [size, stride] : llvm::zip(*view.shape, view.strides)) last = last + (size - 1) * stride;
  return last + 1;
}

}  // namespace tensor_tidy
