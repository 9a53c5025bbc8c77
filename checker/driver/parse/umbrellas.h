// What the name of a header says of its library, and the headers that bring in most of one.
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <array>

#include "checker/frontend/user_code.h"

namespace tensor_tidy::driver {

/// Lower for those that more projects have in common, and highest for any other header.
inline size_t umbrellaRank(llvm::StringRef header) {
  static constexpr auto kUmbrellas = std::to_array<llvm::StringLiteral>(
      {"/torch/torch.h", "/torch/extension.h", "/torch/all.h", "/torch/script.h", "/ATen/ATen.h", "/torch/types.h",
       "/opencv2/opencv.hpp", "/opencv2/core.hpp"});
  return std::ranges::find_if(kUmbrellas, [&](llvm::StringRef name) { return header.ends_with(name); }) -
         kUmbrellas.begin();
}

inline bool isMostOfLibTorch(llvm::StringRef header) { return umbrellaRank(header) <= umbrellaRank("/torch/types.h"); }

/// By the name in an #include, for a header that is not at hand.
inline Library libraryIncludedBy(llvm::StringRef name) {
  const std::string path = "/" + llvm::sys::path::convert_to_slash(name.lower(), llvm::sys::path::Style::windows);
  const auto isIn = [&](llvm::StringRef folder) { return path.starts_with(folder); };
  if (isIn("/torch/") || isIn("/aten/") || isIn("/c10/") || isMostOfLibTorch(("/" + name).str()))
    return Library::LibTorch;
  if (llvm::StringRef(path).contains("/opencv2/")) return Library::OpenCv;
  if (isIn("/onnxruntime/") || llvm::sys::path::filename(path).starts_with("onnxruntime_")) return Library::OnnxRuntime;
  return isIn("/openvino/") ? Library::OpenVino : Library::None;
}

}  // namespace tensor_tidy::driver
