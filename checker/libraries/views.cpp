#include "checker/libraries/views.h"

namespace tensor_tidy {
namespace {

PlaceId mappedMark(Machine& machine, PlaceId buffer) {
  return machine.places.root(keyOf("mapped", machine.places[buffer].root), {.storage = Storage::Static});
}

}  // namespace

void noteGuess(Machine& machine) {
  machine.state.imprecision = join(machine.state.imprecision, machine.withKind(Reason::Kind::Library));
}

View viewAt(Machine& machine, const Family& family, PlaceId place) {
  const Value value = machine.memory.peek(place);
  if (const View* held = viewIn(value)) return machine.solver.resolve(*held);
  const auto* identity = std::get_if<Unknown>(&value);
  return machine.solver.resolve(machine.unknownView(family, identity ? *identity : machine.memory.unknown()));
}

std::vector<PlaceId> handlesOf(Memory& memory, const View& view, PlaceId known) {
  std::vector<PlaceId> handles{known};
  for (const PlaceId holder : memory.cell(view.keeper).holders) {
    const Value held = memory.peek(holder);
    const View* other = viewIn(held);
    if (holder != known && other && other->keeper == view.keeper && other->family == view.family)
      handles.push_back(holder);
  }
  return handles;
}

Poly unknownAdvance(Machine& machine, Range range) {
  Poly bytes = machine.solver.fresh(range);
  machine.symbols.markOftenZero(bytes);
  return bytes;
}

void markMapped(Machine& machine, PlaceId buffer) { machine.memory.store(mappedMark(machine, buffer), Poly(1)); }

bool mayBeMapped(Machine& machine, PlaceId buffer) { return machine.memory.find(mappedMark(machine, buffer)); }

View wrapMemory(Machine& machine, Wrap wrap, Borrow borrow) {
  const Poly declared = machine.solver.resolve(wrap.view.device);
  if (declared != kHost && mayBeMapped(machine, wrap.memory.place))
    wrap.view.device = machine.solver.fresh(kNonNegative);
  View view = machine.wrap(std::move(wrap), std::move(borrow));
  view.device = declared;
  return view;
}

Pointer lendMemory(Machine& machine, View view, PlaceId handle, const Expr* object, bool followsStrides,
                   Element claimed) {
  if (view.device != kHost && mayBeMapped(machine, view.buffer)) view.device = machine.solver.fresh(kNonNegative);
  return machine.pointerInto(view, handle, object, followsStrides, claimed);
}

bool returnData(Call& call, const View& view, bool throwsOnOtherType) {
  const Type* asked = call.function.templateArguments.empty() ? nullptr : call.function.templateArguments[0];
  if (asked) call.machine.emit(TypedAccess{view, asked, call.function.name, throwsOnOtherType});
  call.returned =
      lendMemory(call.machine, view, call.self, call.object.expr, false, asked ? asked->element : Element::Unknown);
  return true;
}

}  // namespace tensor_tidy
