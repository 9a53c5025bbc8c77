// Works out a short TorchScript method's result, with the same operators as C++ code.
#include <llvm/ADT/StringSwitch.h>

#include "checker/libraries/torch/torch.h"

namespace tensor_tidy::libtorch {
namespace {

using Node = script::Expression::Kind;

class Evaluator {
 public:
  Evaluator(Machine& machine, llvm::ArrayRef<std::optional<View>> inputs, Poly defaultDtype)
      : machine_(machine), inputs_(inputs), defaultDtype_(std::move(defaultDtype)) {}

  std::optional<View> tensorOf(const script::Expression& expression) {
    if (expression.kind == Node::Parameter) {
      return expression.integer < std::ssize(inputs_) ? inputs_[static_cast<std::size_t>(expression.integer)]
                                                      : std::nullopt;
    }
    if (expression.kind == Node::Subscript) return subscript(expression);
    if (expression.kind != Node::Call) return {};
    Operands operands;
    operands.defaultDtype = defaultDtype_;
    operands.startsWithScalar = !expression.operands.empty() && (expression.operands[0].kind == Node::Integer ||
                                                                 expression.operands[0].kind == Node::Float);
    const bool takesScalars = operatorNamed(expression.name).rule == Rule::Elementwise;
    for (const script::Expression& operand : expression.operands) {
      if (!add(operands, operand, takesScalars)) return {};
    }
    // In TorchScript a reduction's keepdim follows its dimension.
    const bool reduces = isOneOf(expression.name, {"sum", "mean", "amax", "amin", "argmax", "argmin"});
    if (reduces && operands.integers.size() + operands.lists.size() == 2) {
      operands.flags.push_back(*operands.integers.back());
      operands.integers.pop_back();
    }
    const llvm::StringRef name = expression.name;
    operands.dtype = llvm::StringSwitch<std::optional<Poly>>(name)
                         .Case("float", kFloat)
                         .Case("double", kDouble)
                         .Case("half", *codeOf(Element::Float16))
                         .Case("long", kLong)
                         .Case("int", kInt)
                         .Case("byte", kByte)
                         .Case("bool", kBool)
                         .Default(std::nullopt);
    std::optional<View> result = applyView(machine_, name, operands);
    if (!result && name != "to") result = applyConversion(machine_, operands.dtype ? "to" : name, operands);
    return result ? result : applyComputation(machine_, name, operands);
  }

 private:
  bool add(Operands& operands, const script::Expression& operand, bool takesScalars) {
    if (!operand.keyword.empty() && operand.keyword != "dim" && operand.keyword != "keepdim") return false;
    if (operand.kind == Node::Float || (operand.kind == Node::Integer && takesScalars)) {
      operands.scalars.push_back({machine_.solver.fresh(), operand.kind == Node::Float});
    } else if (operand.kind == Node::Integer) {
      operands.integers.emplace_back(operand.integer);
    } else if (operand.kind == Node::List || operand.kind == Node::Tuple) {
      Operands items;
      if (!llvm::all_of(operand.operands, [&](const auto& item) { return add(items, item, false); })) return false;
      items.tensors.empty() ? operands.lists.push_back(items.list())
                            : llvm::append_range(operands.tensors, items.tensors);
    } else if (const std::optional<View> tensor = tensorOf(operand)) {
      operands.tensors.push_back(*tensor);
    } else {
      return false;
    }
    return true;
  }

  std::optional<View> subscript(const script::Expression& expression) {
    const std::optional<View> tensor = tensorOf(expression.operands[0]);
    std::vector<Index> indices;
    for (const script::Expression& operand : llvm::drop_begin(expression.operands)) {
      Index& index = indices.emplace_back();
      if (operand.kind == Node::Integer) index = {Index::Kind::Integer, {operand.integer}};
      if (operand.kind == Node::None) index.kind = Index::Kind::NewAxis;
      if (operand.kind == Node::Slice) index.kind = Index::Kind::Slice;
      if (index.kind == Index::Kind::Unknown) return {};
      for (const auto [bound, written] : llvm::zip(index.bounds, operand.operands)) {
        if (written.kind != Node::None)
          bound = written.kind == Node::Integer ? written.integer : machine_.solver.fresh();
      }
    }
    return tensor ? std::optional(applyIndices(machine_, *tensor, indices)) : std::nullopt;
  }

  Machine& machine_;
  llvm::ArrayRef<std::optional<View>> inputs_;
  Poly defaultDtype_;
};

}  // namespace

std::optional<View> evaluateScript(Machine& machine, const script::Expression& value,
                                   llvm::ArrayRef<std::optional<View>> inputs, const Poly& defaultDtype) {
  return Evaluator(machine, inputs, defaultDtype).tensorOf(value);
}

}  // namespace tensor_tidy::libtorch
