// Autograd keeps an operator's inputs until backward(), and so keeps reading what they borrow.
#include "checker/libraries/torch/torch.h"

namespace tensor_tidy::libtorch {

namespace {

/// Points at the guard that turned recording off.
PlaceId guardPlace(Machine& machine) { return machine.places.root(keyOf("no grad"), {.storage = Storage::Static}); }

bool isRecording(Machine& machine) {
  const Value guard = machine.memory.peek(guardPlace(machine));
  return !std::holds_alternative<Pointer>(guard) || machine.memory.deathOf(std::get<Pointer>(guard).place);
}

bool stopRecording(Call& call) {
  if (isRecording(call.machine)) call.memory.store(guardPlace(call.machine), Pointer{call.self});
  return true;
}

bool switchAutocast(Call& call) {
  setAutocast(call.machine, call.number(call.size() - 1));
  return true;
}

bool runBackward(Call& call, const View& tensor) {
  if (tensor.savedInput) call.machine.emit(Use{tensor.savedInput});
  return true;
}

bool makeVariable(Call& call) { return call.returns(aliasOf(call.machine, tensorAt(call.machine, call.place(0)))); }

}  // namespace

Rows autogradRows() {
  return {
      {"c10::NoGradGuard c10::AutoGradMode c10::InferenceMode", "(constructor)", "...", stopRecording},
      {"at::autocast", "set_autocast_enabled set_enabled set_cpu_enabled set_xpu_enabled", "any, ...", switchAutocast},
      {kTensorClasses, "backward", "...", onTensor<runBackward>},
      {"torch::autograd", "make_variable", "object, ...", makeVariable},
  };
}

void recordGraph(Machine& machine, View& result, llvm::StringRef name, llvm::ArrayRef<View> inputs) {
  const TensorOperator kind = operatorNamed(name);
  if (inputs.empty()) return;
  result.needsGradient =
      !kind.has(CutsGraph) && isRecording(machine) && llvm::any_of(inputs, std::mem_fn(&View::needsGradient));
  result.savedInput = {};
  if (!result.needsGradient) return;
  for (const View& input : inputs) {
    if (input.savedInput) result.savedInput = input.savedInput;
    if (kind.has(SavesInputs) && input.borrow && !input.needsGradient) result.savedInput = input;
  }
}

}  // namespace tensor_tidy::libtorch
