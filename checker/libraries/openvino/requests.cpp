// ov::InferRequest holds a tensor for each port, and reads and fills them when it infers.
#include "checker/libraries/openvino/openvino.h"
#include "checker/libraries/ports.h"

namespace tensor_tidy::openvino {
namespace {

using Direction = Port::Direction;

/// Copies of a request that the path made share one record. Any other stands for itself.
PlaceId recordOf(Call& call) {
  const PlaceId record = ownedBy(call.memory.peek(call.self));
  return record == PlaceId::None ? call.self : record;
}

PlaceId runningFlag(Call& call) { return call.memory.field(recordOf(call), "$running"); }
PlaceId callbackField(Call& call) { return call.memory.field(recordOf(call), "$callback"); }

/// An ov::Output holds its index, counted downwards for the model's outputs.
bool returnPort(Call& call) {
  const Poly index = call.size() == 0 ? 0 : call.number(0);
  return !index.isConstant() || call.returns(call.is("input") ? index : Poly(-1) - index);
}

Port portOf(Call& call, Direction direction, bool isNamed) {
  if (!isNamed) return portAt(direction, 0);
  if (!call.type(0).as("ov::Output")) return portGiven(call, 0, direction);
  const std::optional<std::int64_t> index = call.number(0).constant();
  if (!index) return {direction};
  return *index < 0 ? portAt(Direction::Output, -1 - *index) : portAt(Direction::Input, *index);
}

template <Direction Side>
bool setTensor(Call& call) {
  call.passTo(claimSlot(call.memory, recordOf(call), portOf(call, Side, call.size() > 1)), call.size() - 1);
  return true;
}

template <Direction Side>
bool getTensor(Call& call) {
  Memory& memory = call.memory;
  const Port port = portOf(call, Side, call.size() > 0);
  const PlaceId record = recordOf(call);
  const PlaceId slot = slotOf(memory, record, port);
  if (port.kind.empty() || !rivalsOf(memory, record, port).empty()) return true;
  call.machine.blame(Reason::Kind::Model);
  if (!memory.find(slot)) {
    View made = call.machine.unknownView(kTensor, memory.unknown());
    call.machine.allocate(made);
    if (record == call.self) memory.escape(made.keeper);
    // Each inference fills the same memory, so the outputs that are handed out share it as borrowers do.
    if (port.direction == Direction::Output)
      made.borrow = Borrow{.site = memory.location,
                           .origin = {memory.location, call.machine.currentCalls},
                           .owner = "the output of " + memory.describe(call.self),
                           .hasDeleter = true};
    memory.store(slot, made);
  }
  const Value held = memory.peek(slot);
  return !viewIn(held) || call.returns(held);
}

bool infer(Call& call) {
  Memory& memory = call.memory;
  call.machine.blame(Reason::Kind::Model);
  call.machine.use(recordOf(call));
  for (const PlaceId slot : outputsOf(memory, recordOf(call))) {
    const Value held = memory.peek(slot);
    const View* output = viewIn(held);
    if (!output) continue;
    ++memory.edit(output->buffer).writes.all;
    // An output whose shape is dynamic moves when it grows.
    if (output->isWholeBuffer) memory.mayMove(output->buffer);
  }
  // A callback may tell the program of the end, and then the memory is free to go before wait().
  memory.store(runningFlag(call), Poly(call.is("start_async") && !memory.find(callbackField(call))));
  return true;
}

bool awaitRequest(Call& call) {
  if (call.memory.number(runningFlag(call)) == 1) call.machine.use(recordOf(call));
  call.memory.store(runningFlag(call), Poly(0));
  return true;
}

bool setCallback(Call& call) {
  call.treatAsOpaque(true);
  call.memory.store(callbackField(call), Poly(1));
  return true;
}

}  // namespace

Rows requestRows() {
  constexpr llvm::StringLiteral kRequest = "ov::InferRequest";
  return {
      {"ov::CompiledModel", "create_infer_request", "",
       [](Call& call) { return call.returns(Pointer{call.memory.create({}), 0, {}, true}); }},
      {"ov::CompiledModel ov::Model", "input output", "", returnPort},
      {"ov::CompiledModel ov::Model", "input output", "integer", returnPort},
      {kRequest, "set_input_tensor set_input_tensors", "any, ...", setTensor<Direction::Input>},
      {kRequest, "set_output_tensor set_output_tensors", "any, ...", setTensor<Direction::Output>},
      {kRequest, "set_tensor set_tensors", "any, any", setTensor<Direction::Either>},
      {kRequest, "get_input_tensor", "...", getTensor<Direction::Input>},
      {kRequest, "get_output_tensor", "...", getTensor<Direction::Output>},
      {kRequest, "get_tensor", "any", getTensor<Direction::Either>},
      {kRequest, "infer start_async", "", infer, SiteKind::ModelCall},
      {kRequest, "wait wait_for", "...", awaitRequest},
      {kRequest, "cancel", "",
       [](Call& call) {
         call.memory.forget(runningFlag(call));
         return true;
       }},
      {kRequest, "set_callback", "any", setCallback},
      {kRequest, "get_profiling_info get_compiled_model query_state (conversion) operator!", ""},
  };
}

}  // namespace tensor_tidy::openvino
