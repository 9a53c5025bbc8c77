// Tells the checks how an operator is used: on masks, on indices, on samples, or for nothing.
#include <llvm/ADT/StringSwitch.h>

#include "checker/libraries/torch/elementwise.h"
#include "checker/libraries/torch/torch.h"

namespace tensor_tidy::libtorch {
namespace {

void checkMasks(Call& call, llvm::StringRef name, const Operands& operands) {
  name.consume_back("_");
  const bool takesMask = name.starts_with("masked_") || name.starts_with("logical_") || name == "where" ||
                         name == "nonzero" || name == "count_nonzero" || name == "any" || name == "all";
  for (const View& operand : operands.tensors) {
    if (takesMask || (name == "operator[]" && operand.typeCode == kByte)) checkInvertedMask(call.machine, operand);
    const llvm::StringRef op = llvm::StringSwitch<llvm::StringRef>(name)
                                   .Cases({"bitwise_and", "__and__"}, "&")
                                   .Cases({"bitwise_or", "__or__"}, "|")
                                   .Cases({"bitwise_xor", "__xor__"}, "^")
                                   .Case("bitwise_not", "~")
                                   .Default("");
    if (!op.empty())
      call.machine.emit(Bitwise{op.str(), elementOf(operand), call.memory.location, operand.truth == Truth::One});
  }
}

void checkIndices(Call& call, llvm::StringRef name) {
  const auto argument = [&](Names parameters) {
    const std::optional<std::size_t> index = call.find(parameters);
    return index && isTensor(call.type(*index)) ? std::optional(tensorAt(call.machine, call.place(*index)))
                                                : std::nullopt;
  };
  const bool takesLabels = name.starts_with("nll_loss") || name == "one_hot";
  if (const auto labels = takesLabels ? argument({name == "one_hot" ? "self" : "target"}) : std::nullopt)
    checkLabels(call, name, *labels);
  if (const auto positions = name == "embedding" ? argument({"indices"}) : argument({"index"}))
    checkLabels(call, name, *positions, /*takesInt32=*/true);
  const std::optional<View> mask =
      name.starts_with("masked_") || name == "where" ? argument({"mask", "condition"}) : std::nullopt;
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
    machine.emit(Bitwise{"~", elementOf(mask), mask.invertedAt, true, true});
}

bool looksInPlace(Call& call, llvm::StringRef name, const Operands& operands, const View& result) {
  if (!call.expr || !call.expr->isDiscarded || operands.tensors.empty()) return false;
  // A conversion that has nothing to do loses nothing.
  const View& source = operands.tensors[0];
  if (call.expr->operands[0]->kind != Expr::Kind::Temporary && result.keeper == source.keeper &&
      result.device == source.device)
    return false;
  // Products and reductions are left out, since they are also run to warm up or to time.
  return isElementwise(name) || applyView(call.machine, name, operands) || name.starts_with("scatter") ||
         isOneOf(name, {"to",          "toType", "type_as", "cpu",       "cuda",        "contiguous",     "clone",
                        "reshape",     "view",   "flatten", "unflatten", "masked_fill", "masked_scatter", "softmax",
                        "log_softmax", "flip",   "repeat",  "index_put", "index_fill",  "index_add",      "index_copy",
                        "tril",        "triu",   "lerp",    "roll",      "cumsum",      "pin_memory",     "view_as",
                        "reshape_as",  "renorm"});
}

void checkDiscarded(Call& call) {
  if (!call.expr || !call.expr->isDiscarded) return;
  const Expr* operand = call.expr->operands[0];
  const auto isChained = [](const Expr& step) {
    return step.kind == Expr::Kind::Temporary ||
           (step.kind == Expr::Kind::Call && step.function && step.function->owner && isTensor(*step.function->owner) &&
            !step.isLvalue && !step.operands.empty());
  };
  const auto takesPart = [](llvm::StringRef step) {
    return isOneOf(step, {"index", "operator[]", "select", "slice", "narrow"});
  };
  bool isOfAPart = false;
  for (; isChained(*operand); operand = operand->operands[0])
    isOfAPart |= operand->function && takesPart(operand->function->name);
  if (!operand->isLvalue || (!isTensor(*operand->type) && operand->type != call.function.result)) return;
  call.machine.emit(Discard{call.function.name, call.expr, operand, isOfAPart});
  // What follows from the lost change is the same fault.
  if (call.hasSelf() && operand == call.expr->operands[0]) call.memory.forget(call.self);
}

}  // namespace tensor_tidy::libtorch
