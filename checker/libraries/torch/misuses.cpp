// Tells the checks how an operator is used: on masks, on indices, on samples, or for nothing.
#include "checker/libraries/torch/torch.h"

namespace tensor_tidy::libtorch {
namespace {

void checkMasks(Call& call, llvm::StringRef name, const Operands& operands) {
  if (!name.ends_with("__")) name.consume_back("_");
  const TensorOperator kind = operatorNamed(name);
  const llvm::StringRef op = kind.has(Bitwise) ? symbolOf(name) : "";
  for (const View& operand : operands.tensors) {
    if (kind.has(TakesMask) || (name == "operator[]" && operand.typeCode == kByte))
      checkInvertedMask(call.machine, operand);
    if (!op.empty())
      call.machine.emit(
          tensor_tidy::Bitwise{op.str(), elementOf(operand), call.memory.location, operand.truth == Truth::One});
  }
}

void checkIndices(Call& call, llvm::StringRef name) {
  const auto argument = [&](Names parameters) {
    const std::optional<std::size_t> index = call.find(parameters);
    return index && isTensor(call.type(*index)) ? std::optional(tensorAt(call.machine, call.place(*index)))
                                                : std::nullopt;
  };
  const TensorOperator kind = operatorNamed(name.rtrim('_'));
  if (const auto labels = kind.has(TakesLabels) ? argument({name == "one_hot" ? "self" : "target"}) : std::nullopt)
    checkLabels(call, name, *labels);
  if (const auto positions = name == "embedding" ? argument({"indices"}) : argument({"index"}))
    checkLabels(call, name, *positions, /*takesInt32=*/true);
  const std::optional<View> mask = kind.has(TakesMask) ? argument({"mask", "condition"}) : std::nullopt;
  // With no other operand, where() lists the elements that are not zero.
  if (mask && isFloating(elementOf(*mask)) && call.size() + call.hasSelf() > 1)
    call.machine.emit(
        ModelInput{.model = "the mask of '" + name.str() + "'", .tensor = mask, .expected = Element::Bool});
}

void checkSamples(Call& call, const Operands& operands) {
  if (operands.tensors.size() != 2 || !operands.tensors[0].borrow || !operands.tensors[1].borrow) return;
  const bool isInOrder = operands.tensors[0].borrow->writes <= operands.tensors[1].borrow->writes;
  call.machine.emit(Samples{operands.tensors[!isInOrder], operands.tensors[isInOrder]});
}

}  // namespace

void checkOperands(Call& call, llvm::StringRef name, const Operands& operands) {
  checkMasks(call, name, operands);
  checkIndices(call, name);
  checkSamples(call, operands);
}

void checkLabels(Call& call, llvm::StringRef name, const View& labels, bool takesInt32) {
  call.machine.emit(TypeWanted{labels.lineage, false});
  // An empty tensor of any type will do.
  if (labels.typeCode == kByte || call.machine.countOf(labels) == 0) return;
  call.machine.emit(ModelInput{
      .model = "'" + name.str() + "'", .tensor = labels, .expected = Element::Int64, .takesInt32 = takesInt32});
}

void checkInvertedMask(Machine& machine, const View& mask) {
  if (mask.invertedAt != 0 && !isFloating(elementOf(mask)))
    machine.emit(tensor_tidy::Bitwise{"~", elementOf(mask), mask.invertedAt, true, true});
}

bool looksInPlace(Call& call, llvm::StringRef name, const Operands& operands, const View& result) {
  if (!call.expr || !call.expr->isDiscarded || operands.tensors.empty()) return false;
  // A conversion that has nothing to do loses nothing.
  const View& source = operands.tensors[0];
  if (call.expr->operands[0]->kind != Expr::Kind::Temporary && result.keeper == source.keeper &&
      result.device == source.device)
    return false;
  const TensorOperator kind = operatorNamed(name);
  return kind.rule == Rule::Elementwise || kind.isView() || kind.has(LooksInPlace);
}

void checkDiscarded(Call& call) {
  if (!call.expr || !call.expr->isDiscarded) return;
  const Expr* operand = call.expr->operands[0];
  const auto isChained = [](const Expr& step) {
    return step.kind == Expr::Kind::Temporary ||
           (step.kind == Expr::Kind::Call && step.function && step.function->owner && isTensor(*step.function->owner) &&
            !step.isLvalue && !step.operands.empty());
  };
  bool isOfAPart = false;
  for (; isChained(*operand); operand = operand->operands[0])
    isOfAPart |= operand->function && operatorNamed(operand->function->name).has(TakesPart);
  if (!operand->isLvalue || (!isTensor(*operand->type) && operand->type != call.function.result)) return;
  call.machine.emit(Discard{call.function.name, call.expr, operand, isOfAPart});
  // What follows from the lost change is the same fault.
  if (call.hasSelf() && operand == call.expr->operands[0]) call.memory.forget(call.self);
}

}  // namespace tensor_tidy::libtorch
