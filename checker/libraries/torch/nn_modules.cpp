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

bool modelHolder(Call& call) {
  const Type& impl = *call.function.owner->target;
  if (call.isConstructor()) {
    const bool takesPointer =
        call.size() == 1 && (call.type(0).name == "std::shared_ptr" || call.type(0).kind == Type::Kind::Pointer);
    if (!takesPointer) standard::makeOwned(call, call.self, impl, call.arguments);
    return !takesPointer;
  }
  if (!call.is("operator()")) return false;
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

void forgetLayerAround(Memory& memory, PlaceId field) {
  const PlaceId layer = memory[field].parent;
  if (layerName(memory[layer].type).empty()) return;
  memory.forget(demandField(memory, layer));
  forgetOptions(memory, layer);
}

bool modelNnModule(Call& call, const Unit& unit) {
  if (!call.isUnder("torch::nn")) return false;
  if (!call.hasSelf()) return modelFunctional(call);
  if (call.function.kind == Function::Kind::Field) {
    revealWeight(call);
    return false;
  }
  if (llvm::StringRef(call.function.scope).ends_with("Options")) return modelLayerOptions(call);
  if (call.isIn("torch::nn::ModuleHolder") ||
      (call.isConstructor() && call.size() == 0 && call.function.owner->as("torch::nn::ModuleHolder")))
    return modelHolder(call);
  if (call.isConstructor()) return constructModule(call, unit);
  if (call.is("forward")) return forwardLayer(call, call.self);
  if (call.is({"push_back", "register_module", "register_parameter", "register_buffer"}) && call.size() > 0) {
    const std::size_t index = call.is("push_back") ? call.size() - 1 : 1;
    const PlaceId child = adopt(call, call.self, index);
    // Module::to changes a registered tensor behind its holder's back, so the one returned is unknown.
    return !call.is("register_module") || call.returnsObject(child);
  }
  if (call.is("to")) {
    const Operands operands = operandsOf(call, unit);
    if (operands.dtype) setInAll(call.memory, call.self, demandField, *operands.dtype);
    if (operands.device) setInAll(call.memory, call.self, deviceField, *operands.device);
    return true;
  }
  if (call.is({"eval", "train"})) {
    setInAll(call.memory, call.self, trainingField, call.is("eval") ? 0 : call.number(0));
    return true;
  }
  if (call.is("parameters")) return returnParameters(call);
  return call.is({"zero_grad", "is_training", "named_parameters", "buffers", "name"});
}

}  // namespace tensor_tidy::libtorch
