// Calls on tensors. Whether an operator aliases or writes comes from the schema above its definition.
#include "checker/libraries/torch/torch.h"

namespace tensor_tidy::libtorch {
namespace {

std::string operatorName(const Call& call) {
  llvm::StringRef symbol = call.function.name;
  if (!symbol.consume_front("operator")) return symbol.str();
  const bool isComparison = isOneOf(symbol, {"==", "!=", "<=", ">="});
  const bool isInPlace = !isComparison && symbol.size() > 1 && symbol.consume_back("=");
  const llvm::StringRef name = symbol == "-" && call.hasSelf() && call.size() == 0 ? "neg" : operatorSpelt(symbol);
  return (name.empty() ? call.function.name : name.str()) + (isInPlace ? "_" : "");
}

/// Whether nothing else can follow the tensor to other memory.
bool isOnlyHandle(Memory& memory, const View& tensor) {
  return tensor.isWholeBuffer && tensor.sharing.certainty == Certainty::Certain &&
         memory.edit(tensor.keeper).owners.isSole();
}

/// Whether the operator stores only 0 and 1.
bool writesMask(llvm::StringRef name, const Operands& operands) {
  const auto isBit = [](const ScalarOperand& scalar) { return scalar.value == 0 || scalar.value == 1; };
  const auto isMask = [](const View& tensor) { return tensor.truth == Truth::One; };
  return name.consume_back("_") && operatorNamed(name).has(StoresOperands) && llvm::all_of(operands.scalars, isBit) &&
         llvm::all_of(llvm::drop_begin(operands.tensors), isMask);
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
  } else if (operatorNamed(name.drop_back()).rule == Rule::Resize) {
    const std::optional<Shape> sizes = name == "resize_" ? operands.list() : std::nullopt;
    if (sizes && isOnlyHandle(call.memory, tensor) && tensor.shape &&
        call.solver.exceeds(productOf(*sizes), productOf(*tensor.shape)))
      call.memory.destroy(tensor.buffer, Death::Cause::Reallocated);
    if (!tensor.borrow) call.memory.mayMove(tensor.buffer);
    for (const PlaceId handle : handlesOf(call.memory, tensor, target)) call.memory.forget(handle);
    return call.returnsObject(target);
  } else {
    call.useArguments();
    noteWrite(call.machine, tensor, call.function.name);
    if (tensor.truth != Truth::AllBits && writesMask(name, operands))
      call.memory.edit(tensor.buffer).writes.whenMask = call.memory.edit(tensor.buffer).writes.all;
    if (out && !tensor.borrow) forgetShape(call.machine, tensor);
  }
  if (viewIn(call.memory.peek(target)) || operatorNamed(name.drop_back()).isView()) {
    for (const PlaceId handle : handlesOf(call.memory, tensor, target)) call.memory.store(handle, tensor);
  }
  return call.function.result->kind == Type::Kind::Void || call.returnsObject(target);
}

View applyBySchema(Call& call, llvm::StringRef name, const Operands& operands) {
  const Schema schema(call.function.comment);
  Machine& machine = call.machine;
  const TensorOperator kind = operatorNamed(name);
  if ((schema.aliased || kind.has(MayShare) || kind.has(Shares)) && !operands.tensors.empty()) {
    View view = operands.tensors[std::min(schema.aliased.value_or(0), operands.tensors.size() - 1)];
    forgetShape(machine, view);
    if (operands.dtype || kind.has(ChangesType)) view.typeCode = call.solver.fresh(kNonNegative);
    if (kind.has(Shares)) {
      if (!kind.has(KeepsStart)) view.offset = view.offset + unknownAdvance(machine);
    } else {
      // The result may be a copy, of any size, so the room in the operand's buffer says nothing of it.
      view.offset = unknownAdvance(machine, {});
      view.sharing.certainty = Certainty::Possible;
    }
    return aliasOf(machine, view);
  }
  call.useArguments();
  View result = unknownTensor(machine);
  if (!operands.tensors.empty()) result.device = operands.tensors[0].device;
  result.device = operands.device.value_or(result.device);
  // The schemas of LibTorch's private operators, whose names start so, promise nothing.
  return schema.exists && !name.starts_with("_") ? copyOf(machine, result) : result;
}

bool resetTensor(Call& call, const View&) {
  call.memory.store(call.self, call.memory.unknown());
  return true;
}

bool setData(Call& call, const View& tensor) {
  // Other handles change too, so what they were known to hold must stay alive.
  if (!isOnlyHandle(call.memory, tensor)) call.memory.escape(tensor.keeper);
  const View data = tensorAt(call.machine, call.place(0));
  for (const PlaceId handle : handlesOf(call.memory, tensor, call.self)) call.memory.store(handle, data);
  return call.returnsSelf();
}

bool callOperator(Call& call, const Unit& unit) {
  if (call.isConstructor()) return call.size() == 0;
  const bool isMethod = call.isIn({"at::Tensor", "at::TensorBase"});
  if (call.hasSelf() && call.memory.deathOf(call.self)) call.machine.emit(ObjectUse{call.self});
  const std::string name = (call.isIn("torch::linalg") ? "linalg_" : "") + operatorName(call);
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

/// `t.slice(...) = other` writes, while `t = other` only makes `t` another tensor.
bool assignThrough(Call& call, const Unit& unit) { return call.function.isForRvalues && callOperator(call, unit); }

}  // namespace

View applyOperator(Call& call, llvm::StringRef name, const Operands& operands) {
  Machine& machine = call.machine;
  const Rule rule = operatorNamed(name).rule;
  if (rule == Rule::Index && !operands.tensors.empty() && call.size() > 0) {
    std::optional<std::vector<Index>> indices = name == "index" ? indicesIn(call, call.size() - 1) : std::nullopt;
    if (name != "index" && operands.tensors.size() == 1) {
      indices = {{Index::Kind::Integer, {operands.scalars.empty() ? operands.integer(0) : operands.scalars[0].value}}};
    }
    const View result = applyIndices(machine, operands.tensors[0], indices.value_or(std::vector<Index>(1)));
    if (!result.borrow) call.useArguments();
    return result;
  }
  if (rule == Rule::Literal && call.size() > 0) {
    View tensor = viewIn(call.value(0)) ? *viewIn(call.value(0)) : unknownTensor(machine);
    // Unlike torch::tensor, at::tensor keeps the type of its numbers.
    const Type& numbers = call.type(0).role == Type::Role::Span ? *call.type(0).target : call.type(0);
    if (const std::optional<std::int64_t> code = codeOf(numbers)) tensor.typeCode = *code;
    tensor.typeCode = operands.dtype.value_or(tensor.typeCode);
    tensor.device = operands.device.value_or(kHost);
    tensor.stridesAreAssumed = false;
    return copyOf(machine, tensor);
  }
  if (rule == Rule::Sparse && operands.tensors.size() == 2) {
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

Rows operatorRows() {
  return {
      {kTensorClasses, "reset", "", onTensor<resetTensor>},
      {kTensorClasses, "set_data set_", "at::TensorBase", onTensor<setData>},
      {kTensorClasses, "(transfer)", "any", withUnit<assignThrough>},
      {"torch::linalg", "inv cholesky", "...", withUnit<callOperator>},
      {"at torch at::Tensor at::TensorBase", "...", "...", withUnit<callOperator>},
  };
}

}  // namespace tensor_tidy::libtorch
