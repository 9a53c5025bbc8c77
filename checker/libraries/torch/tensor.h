// Tensors as views, and LibTorch's operators on them, whether called from C++ or from TorchScript.
#pragma once

#include "checker/analysis/geometry.h"
#include "checker/libraries/torch/operators.h"
#include "checker/libraries/views.h"

namespace tensor_tidy::libtorch {

// c10::ScalarType
constexpr std::int64_t kByte = 0;
constexpr std::int64_t kInt = 3;
constexpr std::int64_t kLong = 4;
constexpr std::int64_t kFloat = 6;
constexpr std::int64_t kDouble = 7;
constexpr std::int64_t kBool = 11;
// c10::MemoryFormat
constexpr std::int64_t kContiguous = 0;
constexpr std::int64_t kPreserve = 1;
constexpr std::int64_t kChannelsLast = 2;

/// For a dimension of size 1, whose stride moves to no element and depends on the kernel.
constexpr std::int64_t kStrideNotFollowed = 0;

extern const Family kTensor;
struct Operands;

std::optional<std::int64_t> codeOf(Element element);
/// The dtype of that C++ type.
std::optional<std::int64_t> codeOf(const Type& type);
/// By the name that LibTorch prints, such as "Float".
std::optional<Poly> dtypeNamed(llvm::StringRef name);
/// The constant that names the dtype in `at` or `torch`, such as "kUInt8".
std::string_view constantFor(Element element, llvm::StringRef space);

inline bool isOneOf(llvm::StringRef name, Names names) { return llvm::is_contained(names, name); }

bool isTensor(const Type& type);
View tensorAt(Machine& machine, PlaceId place);
View unknownTensor(Machine& machine);
Poly rankOf(Machine& machine, const View& tensor);
Poly sizeOf(Machine& machine, const View& tensor, const Poly& dim);
/// Gives a tensor with no shape one of that rank. False when it has another rank.
bool revealRank(Machine& machine, View& tensor, std::size_t rank);
/// The dimension counted from the front, when it is constant and exists.
std::optional<std::size_t> dimensionOf(const std::optional<Poly>& dim, std::size_t rank);
void forgetShape(Machine& machine, View& tensor);

/// Gives the tensor the sizes in the first list, and the strides in the second if there is one.
void layOut(Machine& machine, View& tensor, const Operands& operands);
/// Tells the checks that an operation changes the tensor's elements.
void noteWrite(Machine& machine, const View& tensor, const std::string& operation);

/// Another tensor over the same memory.
View aliasOf(Machine& machine, View tensor);
/// A tensor with that description and memory of its own.
View copyOf(Machine& machine, View tensor);
/// The strides that an elementwise result takes: no gaps, in the operand's order.
void keepOrder(View& tensor);
/// The strides that a copy takes, which are the very same if they leave no gaps.
void keepStrides(View& tensor);
void makeChannelsLast(View& tensor, Note cause);
/// Whether the strides are exactly those of a channels-last tensor.
bool isChannelsLast(const View& tensor);
/// Whether operators take the tensor for channels-last, as suggest_memory_format() does. It allows gaps.
std::optional<bool> suggestsChannelsLast(const View& tensor);

/// Whether products may be computed in a narrower type than their operands have.
bool mayAutocast(Machine& machine);
void setAutocast(Machine& machine, const Poly& isEnabled);

struct ScalarOperand {
  Poly value;
  std::optional<bool> isFloat;
};

inline bool isAllBits(const ScalarOperand& scalar) { return scalar.value == UINT8_MAX; }

/// An operator's arguments, sorted by kind. An optional that is empty or unknown has no value.
struct Operands {
  std::vector<View> tensors;
  bool hasUnknownTensors = false;  ///< A list of tensors had more than those above.
  std::vector<std::optional<Poly>> integers = {};
  std::vector<std::optional<Shape>> lists = {};
  std::vector<Poly> flags = {};
  std::vector<ScalarOperand> scalars = {};
  std::optional<Poly> dtype = {};
  std::optional<Poly> device = {};
  std::optional<Poly> memoryFormat = {};
  Poly defaultDtype = kFloat;
  bool needsGradient = false;
  bool forcesCopy = false;
  bool isDeviceLiteral = false;
  bool hasOtherArguments = false;
  bool hasUnsureOptional = false;  ///< One of the above may not be there.
  bool startsWithScalar = false;
  bool mayBePinned = false;

  std::optional<Poly> integer(std::size_t index) const {
    return index < integers.size() ? integers[index] : std::nullopt;
  }
  /// The first list, or the integers when they are written out one by one.
  std::optional<Shape> list() const;
};

struct Index {
  enum class Kind : std::uint8_t { Integer, Slice, Ellipsis, NewAxis, Tensor, Unknown };
  Kind kind = Kind::Unknown;
  /// Start, stop and step.
  std::array<std::optional<Poly>, 3> bounds = {};
};

// Each returns none for an operator that it does not know.
std::optional<View> applyView(Machine& machine, llvm::StringRef name, const Operands& operands);
std::optional<View> applyConversion(Machine& machine, llvm::StringRef name, const Operands& operands);
std::optional<View> applyComputation(Machine& machine, llvm::StringRef name, const Operands& operands);
std::optional<View> applyFactory(Machine& machine, llvm::StringRef name, const Operands& operands);
View applyIndices(Machine& machine, View tensor, llvm::ArrayRef<Index> indices);

}  // namespace tensor_tidy::libtorch
