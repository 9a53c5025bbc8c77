#include "checker/libraries/ports.h"

namespace tensor_tidy {
namespace {

std::optional<Port> portIn(llvm::StringRef slot) {
  if (!slot.consume_front(kSlotPrefix) || !slot.contains(':')) return {};
  const auto [kind, label] = slot.drop_front().split(':');
  return Port{static_cast<Port::Direction>(slot.front()), kind.str(), label.str()};
}

bool areApart(const Port& a, const Port& b) {
  const bool haveDirections = a.direction != Port::Direction::Either && b.direction != Port::Direction::Either;
  return (haveDirections && a.direction != b.direction) || (!a.kind.empty() && a.kind == b.kind && a.label != b.label);
}

const Expr* withoutConversions(const Expr* expr) {
  while (expr && expr->operands.size() == 1 && expr->kind != Expr::Kind::Member) expr = expr->operands[0];
  return expr;
}

/// A list names each port once, so `names[0]` and `names[1]` are two.
std::optional<Port> listedPort(const Expr* name, Port::Direction direction) {
  name = withoutConversions(name);
  if (!name || name->operands.size() != 2) return {};
  const bool isIndexed = name->function ? name->function->name == "operator[]" || name->function->name == "at"
                                        : name->kind == Expr::Kind::Binary && name->op == Operator::Add;
  const Expr* list = withoutConversions(name->operands[0]);
  const Expr* index = withoutConversions(name->operands[1]);
  if (!isIndexed || index->kind != Expr::Kind::Number) return {};
  const bool isOwnField =
      list->kind == Expr::Kind::Member && withoutConversions(list->operands[0])->kind == Expr::Kind::This;
  if (!list->variable && !isOwnField) return {};
  return Port{direction, list->variable ? std::to_string(list->variable->location) : "." + list->text,
              std::to_string(index->number)};
}

std::vector<PlaceId> slotsWhere(Memory& memory, PlaceId holder, llvm::function_ref<bool(const Port&)> wanted) {
  std::vector<PlaceId> slots;
  for (const PlaceId part : memory.partsOf(holder)) {
    if (const std::optional<Port> port = portIn(memory[part].name); port && wanted(*port)) slots.push_back(part);
  }
  return slots;
}

}  // namespace

Port portAt(Port::Direction direction, std::int64_t index) { return {direction, "index", std::to_string(index)}; }

Port portGiven(Call& call, std::size_t index, Port::Direction direction) {
  if (call.type(index).kind == Type::Kind::Integer) {
    const std::optional<std::int64_t> number = call.number(index).constant();
    return number ? portAt(direction, *number) : Port{direction};
  }
  if (const std::optional<std::string> name = call.text(index)) return {direction, "name", *name};
  return listedPort(call.arguments[index].expr, direction).value_or(Port{direction});
}

PlaceId slotOf(Memory& memory, PlaceId holder, const Port& port) {
  return memory.field(holder, kSlotPrefix.str() + static_cast<char>(port.direction) + port.kind + ":" + port.label);
}

std::vector<PlaceId> rivalsOf(Memory& memory, PlaceId holder, const Port& port) {
  std::vector<PlaceId> rivals = slotsWhere(memory, holder, [&](const Port& other) { return !areApart(port, other); });
  llvm::erase(rivals, slotOf(memory, holder, port));
  return rivals;
}

std::vector<PlaceId> outputsOf(Memory& memory, PlaceId holder) {
  return slotsWhere(memory, holder, [](const Port& port) { return port.direction == Port::Direction::Output; });
}

PlaceId claimSlot(Memory& memory, PlaceId holder, const Port& port) {
  for (const PlaceId rival : rivalsOf(memory, holder, port)) memory.forget(rival);
  const PlaceId slot = slotOf(memory, holder, port);
  // All the ports that are not known share a slot, so the tensor in it may stay with its own.
  if (port.kind.empty()) memory.forget(slot);
  return slot;
}

}  // namespace tensor_tidy
