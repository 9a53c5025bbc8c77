// What torch::nn's layers and functions take and compute.
#include "checker/libraries/std/standard.h"
#include "checker/libraries/torch/nn.h"

namespace tensor_tidy::libtorch {
namespace {

/// A layer keeps its options in the same fields as the options object does.
PlaceId option(Memory& memory, PlaceId holder, llvm::StringRef name, const Type* type = nullptr) {
  if (!name.consume_back("_channels")) name.consume_back("_features");
  return memory.field(holder, ("$" + name).str(), type);
}

/// Options that the path did not see being made may have anything set.
bool isSet(Memory& memory, PlaceId options, llvm::StringRef name) {
  return memory.find(option(memory, options, name)) || !memory.find(option(memory, options, "inplace"));
}

bool isConvolution(llvm::StringRef layer) { return layer.starts_with("Conv"); }
bool isNorm(llvm::StringRef layer) { return layer.starts_with("BatchNorm") || layer == "LayerNorm"; }

/// The arguments that a layer and its options both take.
void readArguments(Call& call, llvm::StringRef kind) {
  Memory& memory = call.memory;
  if ((kind == "Linear" || isConvolution(kind)) && call.size() > 1) {
    memory.store(option(memory, call.self, "in"), call.number(0));
    memory.store(option(memory, call.self, "out"), call.number(1));
  }
  const bool isGivenFlag = call.size() == 1 && call.type(0).isBool();
  memory.store(option(memory, call.self, "inplace"),
               isGivenFlag && isOneOf(kind, {"ReLU", "ReLU6", "SELU"}) ? call.number(0) : 0);
}

std::optional<View> activate(Call& call, PlaceId options, const View& input, const std::string& name) {
  const Poly isInPlace = call.memory.number(option(call.memory, options, "inplace"));
  if (isInPlace == 1) {
    noteWrite(call.machine, input, name);
    return input;
  }
  return isInPlace == 0 || !input.borrow ? applyComputation(call.machine, "relu", {.tensors = {input}}) : std::nullopt;
}

void checkDemand(Call& call, PlaceId module, const View& input) {
  const llvm::StringRef layer = layerName(call.memory[module].type);
  const std::optional<std::int64_t> takes = call.memory.number(demandField(call.memory, module)).constant();
  if (!takes || mayAutocast(call.machine)) return;
  if (input.lineage != 0) call.machine.emit(TypeWanted{input.lineage, takes == kFloat});
  // A norm layer may have no weights, and takes 16-bit floats with float32 ones.
  if (isNorm(layer) && isFloating(elementOf(input))) return;
  call.machine.emit(ModelInput{"the " + layer.str() + " layer", 0, input, kTensor.elementOf(*takes), *takes == kLong});
}

View outputOf(Call& call, PlaceId module, const View& input) {
  Memory& memory = call.memory;
  Machine& machine = call.machine;
  const llvm::StringRef layer = layerName(memory[module].type);
  checkDemand(call, module, input);
  View output = unknownTensor(machine);
  output.device = input.device;
  if (layer == "Sequential") {
    const std::int64_t count = memory.number(childCountField(memory, module)).constant().value_or(0);
    for (std::int64_t index = 0; index < count; ++index)
      output = outputOf(call, childOf(memory, module, index), index == 0 ? input : output);
    return output;
  }
  if (layer == "Identity") return input;
  if (layer.starts_with("Dropout") && memory.number(trainingField(memory, module)) == 0)
    return *applyConversion(machine, "dropout", {.tensors = {input}, .flags = {0}});
  if (layer == "Flatten" && memory.number(option(memory, module, "isDefault")) == 1)
    return *applyConversion(machine, "flatten", {.tensors = {input}, .integers = {1, -1}});
  if (isOneOf(layer, {"ReLU", "ReLU6", "LeakyReLU", "GELU", "SiLU", "ELU", "SELU"}) ||
      (isOneOf(layer, {"Tanh", "Sigmoid"}) && isFloating(elementOf(input)))) {
    return activate(call, module, input, layer.str()).value_or(output);
  }
  if (layer != "Linear" && !isConvolution(layer)) return output;
  if (!mayAutocast(machine)) output.typeCode = input.typeCode;
  output.stridesAreAssumed = layer != "Linear";
  const Poly width = memory.number(option(memory, module, "out"));
  if (input.shape && !input.stridesAreAssumed && isContiguous(input) && width.isConstant() && !isChannelsLast(input)) {
    Shape shape = *input.shape;
    if (layer == "Linear" && !shape.empty()) {
      shape.back() = width;
      pack(output, shape);
    } else if (layer.ends_with("2d") && shape.size() == 4) {
      pack(output, {shape[0], width, call.solver.fresh(kNonNegative), call.solver.fresh(kNonNegative)});
    }
  }
  return copyOf(machine, output);
}

/// Cross entropy also takes probabilities, so only other integers are wrong for it.
void checkTarget(Call& call, llvm::StringRef name, bool takesProbabilities) {
  const View target = tensorAt(call.machine, call.place(1));
  if (!takesProbabilities || !isFloating(elementOf(target))) checkLabels(call, name, target);
}

PlaceId optionsOf(Call& call) { return call.place(call.size() - 1); }

std::optional<View> keepType(Call& call, const View& input) {
  return applyComputation(call.machine, "pad", {.tensors = {input}});
}

std::optional<View> interpolate(Call& call, const View& input) {
  const PlaceId size = option(call.memory, optionsOf(call), "size");
  const Type* type = call.memory[size].type;
  if (!call.memory.find(size) || !type || !standard::isOptional(*type)) return keepType(call, input);
  const std::optional<PlaceId> list = standard::optionalValue(call.memory, size, *type);
  const std::optional<Shape> sides = list ? call.machine.numbersIn(*list, type->arguments[0]) : std::nullopt;
  if (!sides || sides->size() != 2) return keepType(call, input);
  return applyComputation(call.machine, "upsample_nearest2d", {.tensors = {input}, .lists = {sides}});
}

std::optional<View> activateAsAsked(Call& call, const View& input) {
  return activate(call, optionsOf(call), input, call.function.name);
}

std::optional<View> applyNamesake(Call& call, const View& input) {
  if (operatorNamed(call.function.name).has(TakesLabels)) checkLabels(call, call.function.name, input);
  if (call.is({"softmax", "log_softmax"}) && isSet(call.memory, optionsOf(call), "dtype")) return {};
  return applyComputation(call.machine, call.function.name, {.tensors = {input}});
}

std::optional<View> dropOutsideTraining(Call& call, const View& input) {
  if (call.memory.number(option(call.memory, optionsOf(call), "training")) != 0) return {};
  return applyConversion(call.machine, "dropout", {.tensors = {input}, .flags = {0}});
}

template <std::optional<View> (*Apply)(Call&, const View&)>
bool computes(Call& call) {
  const std::optional<View> output = Apply(call, tensorAt(call.machine, call.place(0)));
  if (!output) return false;
  call.useArguments();
  // Pooling and the like are also run to warm up.
  const bool hasNoEffect =
      call.size() == 1 || (call.memory.number(option(call.memory, optionsOf(call), "inplace")) == 0 &&
                           !isSet(call.memory, optionsOf(call), "out"));
  const bool looksInPlace = operatorNamed(call.function.name).rule == Rule::Elementwise ||
                            call.is({"pad", "normalize", "softmax", "log_softmax"});
  if (hasNoEffect && looksInPlace) checkDiscarded(call);
  return call.returns(*output);
}

bool checkLoss(Call& call) {
  checkTarget(call, call.function.name, call.is("cross_entropy"));
  return false;
}

bool initialise(Call& call) {
  if (call.result == PlaceId::None || !call.function.name.ends_with('_')) return false;
  const View input = tensorAt(call.machine, call.place(0));
  call.useArguments();
  noteWrite(call.machine, input, call.function.name);
  return call.returns(input);
}

}  // namespace

bool modelLayerOptions(Call& call) {
  llvm::StringRef kind = llvm::StringRef(call.function.scope).rsplit("::").second;
  kind.consume_back("Options");
  if (call.isConstructor()) {
    readArguments(call, kind);
    return true;
  }
  if (call.size() != 1 || call.function.result->bare() != call.function.owner) return false;
  call.passTo(option(call.memory, call.self, call.function.name, &call.type(0)), 0);
  return call.returnsSelf();
}

void constructLayer(Call& call, const Unit& unit) {
  Memory& memory = call.memory;
  const llvm::StringRef layer = layerName(call.function.owner);
  readArguments(call, layer);
  memory.store(option(memory, call.self, "isDefault"), Poly(call.size() == 0 || !call.isWritten(0)));
  if (call.size() == 1 && call.type(0).isObject()) {
    for (const char* name : {"in", "out", "inplace"})
      memory.store(option(memory, call.self, name), memory.number(option(memory, call.place(0), name)));
  }
  // It binds its further arguments by value, and an array reference then outlives its list.
  for (std::size_t index = 1; layer == "Functional" && index < call.size(); ++index) {
    if (call.type(index).role == Type::Role::Span)
      call.passTo(option(memory, call.self, "bound" + std::to_string(index)), index);
  }
  // Any layer's weights may be swapped for others.
  if (unit.replacesWeights) return;
  if (isConvolution(layer) || isNorm(layer) || isOneOf(layer, {"Linear", "LSTM", "GRU", "RNN", "LSTMCell", "GRUCell"}))
    memory.store(demandField(memory, call.self), unit.defaultDtype(call.machine));
  if (layer == "Embedding") memory.store(demandField(memory, call.self), Poly(kLong));
}

bool forwardLayer(Call& call, PlaceId module) {
  Memory& memory = call.memory;
  call.useArguments();
  call.machine.use(module);
  if (call.size() == 0 || !isTensor(call.type(0))) return true;
  const llvm::StringRef layer = layerName(memory[module].type);
  if (isOneOf(layer, {"NLLLoss", "CrossEntropyLoss"}) && call.size() == 2) checkTarget(call, layer, layer != "NLLLoss");
  const View input = tensorAt(call.machine, call.place(0));
  View output = outputOf(call, module, input);
  if (call.result == PlaceId::None || !isTensor(*call.function.result)) return true;
  PlaceId first = module;
  while (layerName(memory[first].type) == "Sequential") first = childOf(memory, first, 0);
  View weights = unknownTensor(call.machine);
  weights.needsGradient = memory.number(demandField(memory, first)).isConstant();
  recordGraph(call.machine, output, weights.needsGradient ? "linear" : "", {input, weights});
  return call.returns(output);
}

void forgetOptions(Memory& memory, PlaceId layer) {
  for (const char* name : {"in", "out", "inplace", "isDefault"}) memory.forget(option(memory, layer, name));
}

void revealWeight(Call& call) {
  Memory& memory = call.memory;
  const llvm::StringRef layer = layerName(memory[call.self].type);
  if (call.is("options")) forgetOptions(memory, call.self);
  const Poly dtype = memory.number(demandField(memory, call.self));
  if (!call.is({"weight", "bias"}) || !dtype.isConstant() || (layer != "Linear" && !isConvolution(layer))) return;
  const PlaceId field = memory.field(call.self, call.function.name, call.function.result->bare());
  if (viewIn(memory.peek(field))) return;
  View weight = unknownTensor(call.machine);
  weight.typeCode = dtype;
  weight.device = memory.number(deviceField(memory, call.self), kNonNegative);
  if (layer == "Linear" && call.is("weight")) {
    pack(weight, {memory.number(option(memory, call.self, "out")), memory.number(option(memory, call.self, "in"))});
    weight.isWholeBuffer = true;
  }
  memory.store(field, weight);
}

Rows layerRows() {
  constexpr llvm::StringLiteral kFunctional = "torch::nn::functional";
  constexpr llvm::StringLiteral kOnTensor = "at::TensorBase, ...";
  return {
      {"torch::nn::init", "...", kOnTensor, initialise},
      {kFunctional, "nll_loss cross_entropy", "at::TensorBase, at::TensorBase, ...", checkLoss},
      {kFunctional, "relu relu6 leaky_relu elu selu", kOnTensor, computes<activateAsAsked>},
      {kFunctional, "softmax log_softmax one_hot gelu silu", kOnTensor, computes<applyNamesake>},
      {kFunctional, "dropout dropout2d dropout3d alpha_dropout feature_alpha_dropout", kOnTensor,
       computes<dropOutsideTraining>},
      {kFunctional, "interpolate", kOnTensor, computes<interpolate>},
      {kFunctional, "pad grid_sample normalize conv2d max_pool2d avg_pool2d adaptive_avg_pool2d", kOnTensor,
       computes<keepType>},
  };
}

}  // namespace tensor_tidy::libtorch
