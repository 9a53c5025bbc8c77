// The tools and libraries that the cases are put through, and the flags that follow from them.
#pragma once

#include "testcases/harness/process.h"

namespace tensor_tidy::cases {

enum class Library { Torch, OnnxRuntime };

struct Settings {
  std::string checker;
  std::string runner;
  std::string compiler;
  std::string python;
  Path torch;
  /// Empty when there is no ONNX Runtime.
  Path onnxRuntime;
  Command extraFlags;
  Path work;
  bool isDifferential = false;

  Command compileFlags(Library library) const;
  Command linkFlags(Library library) const;
};

}  // namespace tensor_tidy::cases
