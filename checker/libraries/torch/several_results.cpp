// Operators that return several tensors: values with their indices, or the parts of a tensor.
#include <numeric>

#include "checker/libraries/std/standard.h"
#include "checker/libraries/torch/torch.h"

namespace tensor_tidy::libtorch {
namespace {

constexpr std::int64_t kPartsListed = 3;

/// Where a part of a split begins along the dimension, when that is known.
std::optional<Poly> startOfPart(Call& call, llvm::StringRef name, const Operands& operands, std::int64_t part) {
  if (!operands.lists.empty()) {
    const std::optional<Shape>& sizes = operands.lists[0];
    if (name == "tensor_split" || !sizes || part > std::ssize(*sizes)) return {};
    return std::accumulate(sizes->begin(), sizes->begin() + part, Poly(0));
  }
  std::optional<Poly> width = operands.integers.size() == 2 ? operands.integer(0) : std::nullopt;
  if (!isOneOf(name, {"split", "unsafe_split"}) && width)
    width = sizeOf(call.machine, operands.tensors[0], *operands.integer(1)).dividedBy(*width);
  return width ? std::optional(*width * part) : std::nullopt;
}

View partOf(Call& call, llvm::StringRef name, const Operands& operands, std::int64_t index) {
  Operands part{.tensors = {operands.tensors[0]}};
  const std::optional<Poly> dim = operands.integers.empty() ? std::nullopt : operands.integers.back();
  const Rule rule = operatorNamed(name).rule;
  if (rule == Rule::EachOperand) {
    if (index >= std::ssize(operands.tensors)) return unknownTensor(call.machine);
    part.tensors = {operands.tensors[static_cast<std::size_t>(index)]};
    return applyOperator(call, name, part);
  }
  if (dim && rule == Rule::Unbind) {
    part.integers = {dim, index};
    return *applyView(call.machine, "select", part);
  }
  if (dim && rule == Rule::Split) {
    part.integers = {dim, startOfPart(call, name, operands, index), startOfPart(call, name, operands, index + 1)};
    if (part.integer(1) && part.integer(2)) return *applyView(call.machine, "slice", part);
  }
  return applyOperator(call, name, operands);
}

View positionsIn(Call& call, const View& tensor) {
  View positions = unknownTensor(call.machine);
  positions.typeCode = kLong;
  positions.device = tensor.device;
  return copyOf(call.machine, positions);
}

}  // namespace

bool returnSeveral(Call& call, llvm::StringRef name, const Operands& operands) {
  const Type& type = *call.function.result;
  if (type.name == "std::tuple" && type.arguments.size() == 2 && operatorNamed(name).has(HasIndices)) {
    View values = applyOperator(call, name, operands);
    call.memory.store(standard::tupleElement(call.memory, call.result, type, 0), values);
    values.typeCode = kLong;
    call.memory.store(standard::tupleElement(call.memory, call.result, type, 1), copyOf(call.machine, values));
    return true;
  }
  const bool listsPositions = name == "where" || name == "nonzero_numpy";
  if (type.role != Type::Role::Sequence || !isTensor(*type.target) ||
      (!listsPositions && !Schema(call.function.comment).aliased && !operatorNamed(name).has(Shares)))
    return false;
  if (listsPositions) call.useArguments();
  const Poly count = call.solver.fresh({1, INT64_MAX});
  const PlaceId buffer = call.memory.createBlock(type.target, Allocator::Container, {});
  call.memory.storeSequence(call.result, {buffer, count, count});
  for (std::int64_t index = 0; index < kPartsListed; ++index) {
    call.memory.store(call.memory.objectAt({buffer, index * type.target->stride()}, type.target),
                      listsPositions ? positionsIn(call, operands.tensors[0]) : partOf(call, name, operands, index));
  }
  return true;
}

}  // namespace tensor_tidy::libtorch
