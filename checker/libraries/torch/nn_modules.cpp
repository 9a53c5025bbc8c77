// torch::nn: modules that own others, and the calls that change all of them.
#include "checker/libraries/std/standard.h"
#include "checker/libraries/torch/nn.h"

namespace tensor_tidy::libtorch {
namespace {

constexpr int kMaxModuleNesting = 6;

/// Keeps the argument in the next free field, so that what it owns lives as long as the module.
PlaceId adopt(Call& call, PlaceId module, std::size_t index) {
  const PlaceId count = childCountField(call.memory, module);
  const std::optional<std::int64_t> known = call.memory.number(count).constant();
  const std::string name = known ? std::to_string(*known) : "_" + std::to_string(call.memory.location);
  if (known) call.memory.store(count, Poly(*known + 1));
  const PlaceId child = call.memory.field(module, "$" + name);
  call.passTo(child, index);
  return child;
}

/// Sets a field in the module and in those below it, wherever it has a value. Indices stay integers.
void setInAll(Memory& memory, PlaceId module, PlaceId (*fieldOf)(Memory&, PlaceId), const Poly& value, int depth = 0) {
  if (depth > kMaxModuleNesting) return;
  for (const PlaceId part : memory.partsOf(module)) {
    const Value held = memory.peek(part);
    if (part == fieldOf(memory, module) && (fieldOf != demandField || memory.number(part) != kLong))
      memory.store(part, value);
    if (viewIn(held) && fieldOf != trainingField && !layerName(memory[module].type).empty()) memory.forget(part);
    const PlaceId owned = viewIn(held) ? PlaceId::None : ownedBy(held);
    setInAll(memory, owned == PlaceId::None ? part : owned, fieldOf, value, depth + 1);
  }
}

bool constructHolder(Call& call) {
  const bool takesPointer =
      call.size() == 1 && (call.type(0).name == "std::shared_ptr" || call.type(0).kind == Type::Kind::Pointer);
  if (!takesPointer) standard::makeOwned(call, call.self, *call.function.owner->target, call.arguments);
  return !takesPointer;
}

bool callHeld(Call& call) {
  const Type& impl = *call.function.owner->target;
  const Pointer pointer = call.memory.pointer(call.memory.load(call.self, call.function.owner));
  const PlaceId module = call.memory.objectAt(pointer, &impl);
  if (!impl.isUser) return forwardLayer(call, module);
  const Function* method = impl.method("forward");
  if (!method || method->parameters.size() < call.size()) return call.treatAsOpaque(true);
  const Value value = call.runner.callMethod(*method, module, call.arguments, call.result);
  if (call.result == PlaceId::None) call.returned = value;
  return true;
}

bool constructModule(Call& call, const Unit& unit) {
  Memory& memory = call.memory;
  const llvm::StringRef layer = layerName(call.function.owner);
  if (layer.empty() && !call.isIn("torch::nn::Module")) return false;
  memory.store(deviceField(memory, call.self), Poly(kHost));
  memory.store(trainingField(memory, call.self), Poly(1));
  memory.store(childCountField(memory, call.self), Poly(0));
  if (!isOneOf(layer, {"", "Sequential", "ModuleList"})) {
    constructLayer(call, unit);
    return true;
  }
  for (std::size_t index = 0; index < call.size(); ++index) {
    if (call.type(index).isObject()) adopt(call, call.self, index);
  }
  return true;
}

bool returnParameters(Call& call) {
  const Type* tensor = call.function.result->target;
  const Poly count = call.solver.fresh(kNonNegative);
  const PlaceId buffer = call.memory.createBlock(tensor, Allocator::Container, {});
  call.memory.storeSequence(call.result, {buffer, count, count});
  View first = unknownTensor(call.machine);
  // A parameter may have been registered on a GPU, so only a move there says where all of them are.
  if (call.memory.number(deviceField(call.memory, call.self)) == kAccelerator) first.device = kAccelerator;
  call.memory.store(call.memory.objectAt({buffer}, tensor), first);
  return true;
}

/// Assigning to a layer's weight may change the dtype that it takes. The assignment is left to other rows.
bool forgetLayerAround(Call& call) {
  const PlaceId layer = call.memory[call.self].parent;
  if (call.isConstructor() || layerName(call.memory[layer].type).empty()) return false;
  call.memory.forget(demandField(call.memory, layer));
  forgetOptions(call.memory, layer);
  return false;
}

/// Every layer has a class of options that is named after it.
bool isOfOptions(const Call& call) { return call.hasSelf() && call.function.scope.ends_with("Options"); }

bool constructAny(Call& call, const Unit& unit) {
  if (isOfOptions(call)) return modelLayerOptions(call);
  if (call.size() == 0 && call.function.owner->as("torch::nn::ModuleHolder")) return constructHolder(call);
  return constructModule(call, unit);
}

bool adoptLast(Call& call) {
  adopt(call, call.self, call.size() - 1);
  return true;
}

bool registerChild(Call& call) {
  const PlaceId child = adopt(call, call.self, 1);
  // Module::to changes a registered tensor behind its holder's back, so the one returned is unknown.
  return !call.is("register_module") || call.returnsObject(child);
}

bool convertModule(Call& call, const Unit& unit) {
  const Operands operands = operandsOf(call, unit);
  if (operands.dtype) setInAll(call.memory, call.self, demandField, *operands.dtype);
  if (operands.device) setInAll(call.memory, call.self, deviceField, *operands.device);
  return true;
}

bool setTraining(Call& call) {
  setInAll(call.memory, call.self, trainingField, call.size() == 0 ? 0 : call.number(0));
  return true;
}

}  // namespace

llvm::StringRef layerName(const Type* type) {
  llvm::StringRef name = type ? llvm::StringRef(type->name) : "";
  return name.consume_front("torch::nn::") && name.consume_back("Impl") ? name : "";
}

PlaceId childOf(Memory& memory, PlaceId module, std::int64_t position) {
  const PlaceId child = memory.field(module, "$" + std::to_string(position));
  const Value held = memory.peek(child);
  return std::holds_alternative<Pointer>(held) ? std::get<Pointer>(held).place : child;
}

Rows moduleRows() {
  constexpr llvm::StringLiteral kNn = "torch::nn::...";
  return {
      {"torch::nn::ModuleHolder", "(constructor)", "...", constructHolder},
      {"torch::nn::ModuleHolder", "operator()", "...", callHeld},
      {kNn, "(constructor)", "...", withUnit<constructAny>},
      {kNn, "(field)", "",
       [](Call& call) {
         revealWeight(call);
         return false;
       }},
      {kNn, "forward", "...", [](Call& call) { return call.hasSelf() && forwardLayer(call, call.self); }},
      {kNn, "push_back", "any, ...", adoptLast},
      {kNn, "register_module register_parameter register_buffer", "any, any, ...", registerChild},
      {kNn, "to", "...", withUnit<convertModule>},
      {kNn, "eval", "", setTraining},
      {kNn, "train", "integer", setTraining},
      {kNn, "parameters", "...", returnParameters},
      {kNn, "zero_grad is_training named_parameters buffers name", "..."},
      {kNn, "...", "...", [](Call& call) { return isOfOptions(call) && modelLayerOptions(call); }},
      {kNamespaces, "operator= (transfer)", "any", forgetLayerAround},
  };
}

}  // namespace tensor_tidy::libtorch
