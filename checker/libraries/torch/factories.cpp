// zeros, arange and the other operators that create a tensor.
#include "checker/libraries/torch/tensor.h"

namespace tensor_tidy::libtorch {
namespace {

std::optional<Shape> arangeShape(const Operands& operands) {
  const std::vector<ScalarOperand>& bounds = operands.scalars;
  if (bounds.empty() || (bounds.size() == 3 && bounds[2].value != 1)) return {};
  // With a fraction for a bound, the length is rounded up.
  const auto isWhole = [](const ScalarOperand& bound) { return bound.isFloat == false || bound.value.isConstant(); };
  if (!llvm::all_of(bounds, isWhole)) return {};
  return Shape{bounds.size() == 1 ? bounds[0].value : bounds[1].value - bounds[0].value};
}

}  // namespace

std::optional<View> applyFactory(Machine& machine, llvm::StringRef name, const Operands& operands) {
  const TensorOperator kind = operatorNamed(name);
  const bool isLike = kind.rule == Rule::MakeLike;
  const bool isNew = kind.rule == Rule::MakeNew;
  if (operands.tensors.empty() ? kind.rule != Rule::Make : !isLike && !isNew) return {};
  View tensor = unknownTensor(machine);
  const auto isFloat = [](const ScalarOperand& scalar) { return scalar.isFloat == true; };
  const auto isInteger = [](const ScalarOperand& scalar) { return scalar.isFloat == false; };
  const bool followsScalars = kind.has(FollowsScalars);
  if (isLike || isNew) {
    tensor.typeCode = operands.tensors[0].typeCode;
    tensor.device = operands.tensors[0].device;
  } else {
    tensor.device = kHost;
    if (followsScalars && llvm::all_of(operands.scalars, isInteger)) tensor.typeCode = kLong;
    if (followsScalars ? llvm::any_of(operands.scalars, isFloat) : !kind.has(VariesInType)) {
      tensor.typeCode = operands.defaultDtype;
    }
  }
  tensor.typeCode = operands.dtype.value_or(tensor.typeCode);
  tensor.device = operands.device.value_or(tensor.device);
  if (kind.has(IsBits)) tensor.truth = Truth::One;
  if (llvm::any_of(operands.scalars, isAllBits)) tensor.truth = Truth::AllBits;

  std::optional<Shape> shape = name == "arange" ? arangeShape(operands) : operands.list();
  if (kind.has(TakesLength) && shape) shape->resize(1);
  if (name == "eye" && shape && shape->size() == 1) shape->push_back(shape->front());
  if (isLike) {
    takeLayout(tensor, operands.tensors[0]);
    keepStrides(tensor);
  } else {
    if (shape) pack(tensor, *shape);
    tensor.stridesAreAssumed = false;
  }
  tensor.stridesAreAssumed |= operands.memoryFormat && operands.memoryFormat != (isLike ? kPreserve : kContiguous);
  tensor = copyOf(machine, tensor);
  tensor.isBlank = kind.has(IsBlank);
  if (operands.mayBePinned) markMapped(machine, tensor.buffer);
  return tensor;
}

}  // namespace tensor_tidy::libtorch
