// LibTorch's operators by name: the rule that gives each one's result, and what else is true of it.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include <optional>

namespace tensor_tidy::libtorch {

enum class Rule : std::uint8_t {
  BySchema,  ///< Only its schema and its traits are known.
  // views.cpp
  Alias,
  AsStrided,
  Permute,
  MatrixTranspose,
  BatchTranspose,
  Reverse,
  Transpose,
  Move,
  Select,
  Slice,
  Narrow,
  Squeeze,
  Unsqueeze,
  Expand,
  Diagonal,
  Unfold,
  // conversions.cpp
  To,
  Cast,
  ToHost,
  ToGpu,
  Contiguous,
  Clone,
  Flatten,
  Ravel,
  Unflatten,
  Dropout,
  Reshape,
  View,
  Pin,
  // factories.cpp
  Make,
  MakeLike,
  MakeNew,
  // computations.cpp
  Elementwise,
  Extreme,
  Reduce,
  Join,
  Combine,
  Pick,
  Choose,
  Repeat,
  Product,
  Convolution,
  ColumnMajor,
  MaskedFill,
  SameShape,
  Flip,
  Resample,
  Accumulate,
  Bincount,
  Search,
  Positions,
  Test,
  SameType,
  Spread,
  // tensor_calls.cpp and several_results.cpp
  Index,
  Literal,
  Sparse,
  Resize,
  Unbind,
  Split,
  EachOperand,
};

enum Trait : std::uint32_t {
  Compares = 1U << 0,     ///< It gives bools.
  GivesFloats = 1U << 1,  ///< Even for integers.
  Bitwise = 1U << 2,
  LooksInPlace = 1U << 3,  ///< A call whose result is dropped was meant to change the tensor.
  TakesMask = 1U << 4,
  TakesLabels = 1U << 5,
  TakesPart = 1U << 6,
  StoresOperands = 1U << 7,  ///< In place, it stores only 0 and 1 if it is given only those.
  SavesInputs = 1U << 8,     ///< For the gradient.
  CutsGraph = 1U << 9,
  HasIndices = 1U << 10,  ///< It can also return where each value was.
  Shares = 1U << 11,      ///< The result is always a view.
  MayShare = 1U << 12,    ///< It may return its argument, although its schema does not say so.
  KeepsStart = 1U << 13,  ///< As a view, it starts where its argument does.
  ChangesType = 1U << 14,
  IsBlank = 1U << 15,
  IsBits = 1U << 16,           ///< The result holds only 0 and 1.
  FollowsScalars = 1U << 17,   ///< The result is of floats or integers, as its arguments are.
  TakesLength = 1U << 18,      ///< The first integer is the length of its one dimension.
  VariesInType = 1U << 19,     ///< Its default dtype differs between releases.
  GivesContiguous = 1U << 20,  ///< Whatever the strides of its operands.
};

struct TensorOperator {
  Rule rule = Rule::BySchema;
  std::uint32_t traits = 0;

  bool has(Trait trait) const { return (traits & trait) != 0; }
  bool isView() const { return rule >= Rule::Alias && rule <= Rule::Unfold; }
};

struct OperatorRow {
  llvm::StringLiteral names;
  TensorOperator kind;
};

llvm::ArrayRef<OperatorRow> operatorTable();
TensorOperator operatorNamed(llvm::StringRef name);
/// The operator that a C++ one such as `+` stands for; empty for any other.
llvm::StringRef operatorSpelt(llvm::StringRef symbol);
/// The reverse; empty when there is no such C++ operator.
llvm::StringRef symbolOf(llvm::StringRef name);

/// Such as "aten::permute(Tensor(a) self, int[] dims) -> Tensor(a)".
struct Schema {
  explicit Schema(llvm::StringRef text);

  bool exists = false;
  bool writes = false;
  /// Among the tensor arguments, the one that the result may be a view of.
  std::optional<std::size_t> aliased;
};

}  // namespace tensor_tidy::libtorch
