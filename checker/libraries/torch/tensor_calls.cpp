// Calls on tensors. Whether an operator aliases or writes comes from the schema above its definition.
#include <llvm/ADT/StringSwitch.h>

#include "checker/libraries/torch/torch.h"

namespace tensor_tidy::libtorch {
namespace {

/// These may return their argument although their schema does not say so.
bool hidesAliasing(llvm::StringRef name) {
  return name.contains("dropout") || name.starts_with("atleast_") || name.starts_with("unsafe_") ||
         name.starts_with("_") ||
         isOneOf(name, {"sum_to_size", "broadcast_tensors", "meshgrid", "einsum", "cartesian_prod", "to_dense",
                        "conj_physical", "dequantize", "nan_to_num_", "lift"});
}

std::string operatorName(const Call& call) {
  llvm::StringRef symbol = call.function.name;
  if (!symbol.consume_front("operator")) return symbol.str();
  const bool isComparison = isOneOf(symbol, {"==", "!=", "<=", ">="});
  const bool isInPlace = !isComparison && symbol.size() > 1 && symbol.consume_back("=");
  const llvm::StringRef name = llvm::StringSwitch<llvm::StringRef>(symbol)
                                   .Case("+", "add")
                                   .Case("-", call.hasSelf() && call.size() == 0 ? "neg" : "sub")
                                   .Case("*", "mul")
                                   .Case("/", "div")
                                   .Case("%", "remainder")
                                   .Case("&", "bitwise_and")
                                   .Case("|", "bitwise_or")
                                   .Case("^", "bitwise_xor")
                                   .Case("~", "bitwise_not")
                                   .Case("==", "eq")
                                   .Case("!=", "ne")
                                   .Case("<", "lt")
                                   .Case("<=", "le")
                                   .Case(">", "gt")
                                   .Case(">=", "ge")
                                   .Case("=", "copy_")
                                   .Default(call.function.name);
  return name.str() + (isInPlace ? "_" : "");
}

/// Whether nothing else can follow the tensor to other memory.
bool isOnlyHandle(Memory& memory, const View& tensor) {
  return tensor.isWholeBuffer && tensor.sharing.certainty == Certainty::Certain &&
         memory.edit(tensor.keeper).owners.isSole();
}

/// Copies of a tensor are handles on one record, so a change of shape shows in all of them.
std::vector<PlaceId> handlesOf(Memory& memory, const View& tensor, PlaceId known) {
  std::vector<PlaceId> handles{known};
  for (const PlaceId holder : memory.edit(tensor.keeper).holders) {
    const Value held = memory.peek(holder);
    if (holder != known && viewIn(held) && viewIn(held)->keeper == tensor.keeper && viewIn(held)->family == &kTensor)
      handles.push_back(holder);
  }
  return handles;
}

/// Whether the operator stores only 0 and 1.
bool writesMask(llvm::StringRef name, const Operands& operands) {
  const auto isBit = [](const ScalarOperand& scalar) { return scalar.value == 0 || scalar.value == 1; };
  const auto isMask = [](const View& tensor) { return tensor.truth == Truth::One; };
  return isOneOf(name, {"bitwise_and_", "bitwise_or_", "bitwise_xor_", "copy_", "fill_", "index_put_", "masked_fill_",
                        "zero_"}) &&
         llvm::all_of(operands.scalars, isBit) && llvm::all_of(llvm::drop_begin(operands.tensors), isMask);
}

bool writeInPlace(Call& call, llvm::StringRef name, const Operands& operands) {
  const std::optional<std::size_t> out = call.find({"out"});
  if (!out && (name.ends_with("_out") || name.ends_with("_outf"))) return call.treatAsOpaque(false);
  if (!out && !call.hasSelf() && (call.size() == 0 || !isTensor(call.type(0)))) return call.treatAsOpaque(false);
  const PlaceId target = out ? call.place(*out) : call.hasSelf() ? call.self : call.place(0);
  View tensor = tensorAt(call.machine, target);
  if (const std::optional<View> view =
          name.ends_with('_') ? applyView(call.machine, name.drop_back(), operands) : std::nullopt) {
    takeLayout(tensor, *view);
    tensor.offset = view->offset;
    call.memory.destroy(view->keeper, Death::Cause::TemporaryEnd);
  } else if (name.starts_with("resize") || name.starts_with("set_")) {
    const std::optional<Shape> sizes = name == "resize_" ? operands.list() : std::nullopt;
    if (sizes && isOnlyHandle(call.memory, tensor) && tensor.shape &&
        call.solver.exceeds(productOf(*sizes), productOf(*tensor.shape)))
      call.memory.destroy(tensor.buffer, Death::Cause::Reallocated);
    for (const PlaceId handle : handlesOf(call.memory, tensor, target)) call.memory.forget(handle);
    return call.returnsObject(target);
  } else {
    call.useArguments();
    noteWrite(call.machine, tensor, call.function.name);
    if (tensor.truth != Truth::AllBits && writesMask(name, operands))
      call.memory.edit(tensor.buffer).writes.whenMask = call.memory.edit(tensor.buffer).writes.all;
    if (out && !tensor.borrow) forgetShape(call.machine, tensor);
  }
  if (viewIn(call.memory.peek(target)) || name.contains("squeeze")) {
    for (const PlaceId handle : handlesOf(call.memory, tensor, target)) call.memory.store(handle, tensor);
  }
  return call.function.result->kind == Type::Kind::Void || call.returnsObject(target);
}

View applyBySchema(Call& call, llvm::StringRef name, const Operands& operands) {
  const Schema schema(call.function.comment);
  Machine& machine = call.machine;
  const bool mayAlias = schema.mayAlias || hidesAliasing(name);
  if (mayAlias && !operands.tensors.empty()) {
    View view = operands.tensors[0];
    forgetShape(machine, view);
    view.offset = call.solver.fresh(kNonNegative);
    const bool keepsType =
        schema.mayAlias ? !operands.dtype && !name.contains("real") && !name.contains("complex") && name != "imag"
                        : name.contains("dropout") || name.starts_with("atleast_");
    if (!keepsType) view.typeCode = call.solver.fresh(kNonNegative);
    // The schema allows an alias. Only the operators that do nothing else promise one.
    if (!name.starts_with("atleast_") && !name.starts_with("view") && !name.ends_with("split") &&
        !isOneOf(name, {"chunk", "unbind", "split_with_sizes", "real", "imag", "adjoint"})) {
      view.sharing.certainty = Certainty::Possible;
    }
    return aliasOf(machine, view);
  }
  call.useArguments();
  View result = unknownTensor(machine);
  if (!operands.tensors.empty()) result.device = operands.tensors[0].device;
  result.device = operands.device.value_or(result.device);
  return schema.exists ? copyOf(machine, result) : result;
}

}  // namespace

View applyOperator(Call& call, llvm::StringRef name, const Operands& operands) {
  Machine& machine = call.machine;
  if (name == "operator[]" || name == "index") {
    std::optional<std::vector<Index>> indices = name == "index" ? indicesIn(call, call.size() - 1) : std::nullopt;
    if (name != "index" && operands.tensors.size() == 1) {
      indices = {{Index::Kind::Integer, {operands.scalars.empty() ? operands.integer(0) : operands.scalars[0].value}}};
    }
    const View result = applyIndices(machine, operands.tensors[0], indices.value_or(std::vector<Index>(1)));
    if (!result.borrow) call.useArguments();
    return result;
  }
  if (name == "tensor" && call.size() > 0) {
    View tensor = viewIn(call.value(0)) ? *viewIn(call.value(0)) : unknownTensor(machine);
    // Unlike torch::tensor, at::tensor keeps the type of its numbers.
    const Type& numbers = call.type(0).role == Type::Role::Span ? *call.type(0).target : call.type(0);
    if (const std::optional<std::int64_t> code = codeOf(numbers)) tensor.typeCode = *code;
    tensor.typeCode = operands.dtype.value_or(tensor.typeCode);
    tensor.device = operands.device.value_or(kHost);
    tensor.stridesAreAssumed = false;
    return copyOf(machine, tensor);
  }
  if (name == "sparse_coo_tensor" && operands.tensors.size() == 2) {
    View values = operands.tensors[1];
    forgetShape(machine, values);
    return aliasOf(machine, values);
  }
  std::optional<View> result = applyView(machine, name, operands);
  if (!result) result = applyConversion(machine, name, operands);
  if (!result) result = applyFactory(machine, name, operands);
  if (result) return *result;
  result = applyComputation(machine, name, operands);
  if (!result) return applyBySchema(call, name, operands);
  call.useArguments();
  return *result;
}

bool modelTensorCall(Call& call, const Unit& unit) {
  // Indexing an accessor gives another accessor, and in the end an element.
  if (call.hasSelf() && llvm::StringRef(call.function.scope).contains("TensorAccessor")) {
    const Value held = call.memory.peek(call.self);
    if (!call.is("operator[]") || !std::holds_alternative<Pointer>(held)) return !call.isConstructor();
    if (call.result != PlaceId::None) return call.returns(held);
    call.returned = held;
    return true;
  }
  if (call.isIn("torch::autograd") && call.is("make_variable"))
    return call.returns(aliasOf(call.machine, tensorAt(call.machine, call.place(0))));
  const bool isMethod = call.isIn({"at::Tensor", "at::TensorBase"});
  const bool isAlgebra = call.isIn("torch::linalg") && call.is({"inv", "cholesky"});
  if (!isMethod && !isAlgebra && !call.isIn({"at", "torch"})) return false;
  if (call.isConstructor()) return call.size() == 0;
  if (isMethod && call.hasSelf()) {
    if (call.memory.deathOf(call.self)) call.machine.emit(ObjectUse{call.self});
    const View tensor = tensorAt(call.machine, call.self);
    if (describeTensor(call, tensor) || returnTensorData(call, tensor)) return true;
    if (call.is("reset")) call.memory.store(call.self, call.memory.unknown());
    if (call.is("backward") && tensor.savedInput) call.machine.emit(Use{tensor.savedInput});
    if (call.is({"reset", "backward"})) return true;
    if (call.is({"set_data", "set_"}) && call.size() == 1 && isTensor(call.type(0))) {
      // Other handles change too, so what they were known to hold must stay alive.
      if (!isOnlyHandle(call.memory, tensor)) call.memory.escape(tensor.keeper);
      const View data = tensorAt(call.machine, call.place(0));
      for (const PlaceId handle : handlesOf(call.memory, tensor, call.self)) call.memory.store(handle, data);
      return call.returnsSelf();
    }
  }

  const std::string name = (isAlgebra ? "linalg_" : "") + operatorName(call);
  Operands operands = operandsOf(call, unit);
  // `2.5 - t` fills a tensor like t with the number first.
  if (call.is({"operator-", "operator%"}) && call.size() == 2 && !isTensor(call.type(0))) operands.scalars.clear();
  checkOperands(call, name, operands);
  const bool isInPlace = name.ends_with('_') && !name.ends_with("__") && !operands.tensors.empty();
  if (isInPlace || Schema(call.function.comment).writes) return writeInPlace(call, name, operands);
  if (call.result != PlaceId::None && isTensor(*call.function.result)) {
    View result = applyOperator(call, name, operands);
    if (looksInPlace(call, name, operands, result)) checkDiscarded(call);
    recordGraph(call.machine, result, name, operands.tensors);
    result.needsGradient |= operands.needsGradient;
    return call.returns(result);
  }
  if (call.result != PlaceId::None && !operands.tensors.empty() && returnSeveral(call, name, operands)) {
    if (name == "sort") checkDiscarded(call);
    return true;
  }
  // Such a result may share the memory, as a Storage or a DLPack capsule does.
  const Type& result = *call.function.result->bare();
  if (result.kind == Type::Kind::Pointer ||
      (result.isObject() && result.name != "c10::Scalar" && !result.as("std::basic_ostream"))) {
    for (const View& operand : operands.tensors) call.memory.escape(operand.keeper);
  }
  if (!isMethod) return false;
  call.useArguments();
  return true;
}

}  // namespace tensor_tidy::libtorch
