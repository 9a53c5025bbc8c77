// cv::Mat as OpenCV 4 and 5 lay it out, so that the hooks need no OpenCV to build. A test compares them.
#pragma once

#include <cstddef>
#include <iterator>
#include <optional>

#include "runtime/core/view.h"

namespace tensorsan::opencv {

/// The start of cv::UMatData, which holds the reference count.
struct SharedData {
  const void* allocators[2];
  int counts[2];
  const void* data;
};

struct Mat4 {
  int flags, dims, rows, cols;
  const void *data, *dataStart, *dataEnd, *dataLimit, *allocator;
  const SharedData* shared;
  const int* sizes;
  const size_t* steps;
};

struct Mat5 {
  static constexpr int kMaxDims = 10;

  int flags, dims, rows, cols, unused;
  const void *data, *dataStart, *dataEnd, *dataLimit, *allocator;
  const SharedData* shared;
  int shapeDims, layout, channels, sizes[kMaxDims];
  size_t steps[kMaxDims];
};

/// What both have. It points into the object.
struct Mat {
  int flags, dims;
  const void* data;
  const SharedData* shared;  ///< Null over external memory.
  const int* sizes;
  const size_t* steps;  ///< May be null, and then the view's strides are 0.
};

inline Mat fieldsOf(const void* object, int major) {
  const auto read = [](const auto* mat) {
    return Mat{mat->flags, mat->dims, mat->data, mat->shared, mat->sizes, mat->steps};
  };
  return major == 4 ? read(static_cast<const Mat4*>(object)) : read(static_cast<const Mat5*>(object));
}

struct InputArray {
  static constexpr int kKindMask = 31 << 16, kMat = 1 << 16, kRead = 1 << 24;
  int flags;
  const void* object;
};

/// Rows, columns and channels, or nothing for an empty Mat.
inline std::optional<View> viewOf(const Mat& mat, int major) {
  static constexpr ElementType kDepths[] = {
      {Scalar::Unsigned, 1}, {Scalar::Signed, 1}, {Scalar::Unsigned, 2}, {Scalar::Signed, 2}, {Scalar::Signed, 4},
      {Scalar::Float, 4},    {Scalar::Float, 8},  {Scalar::Float, 2},    {Scalar::BFloat, 2}, {Scalar::Bool, 1},
      {Scalar::Unsigned, 8}, {Scalar::Signed, 8}, {Scalar::Unsigned, 4}};
  constexpr int kTypeMask = 0xfff;
  const int depthBits = major == 4 ? 3 : 5;
  const size_t depth = mat.flags & ((1 << depthBits) - 1);
  if (mat.data == nullptr || mat.dims < 1 || mat.dims >= View::kMaxRank || depth >= std::size(kDepths))
    return std::nullopt;
  View view{.noun = "Mat", .data = reinterpret_cast<uintptr_t>(mat.data), .type = kDepths[depth], .isImage = true};
  const auto stepOf = [&](int axis) { return mat.steps != nullptr ? static_cast<int64_t>(mat.steps[axis]) : 0; };
  // OpenCV 5's Mats of one dimension are one row.
  if (mat.dims == 1) view.addDimension(1, mat.sizes[0] * stepOf(0));
  for (int axis = 0; axis < mat.dims; ++axis) view.addDimension(mat.sizes[axis], stepOf(axis));
  view.addDimension(((mat.flags & kTypeMask) >> depthBits) + 1, view.type.size);
  return view;
}

}  // namespace tensorsan::opencv
