// The part of Machine that shows objects to code which is not followed.
#include "checker/analysis/geometry.h"
#include "checker/analysis/machine.h"

namespace tensor_tidy {
namespace {

constexpr int kMaxExposureDepth = 6;
constexpr int kMaxSettingDepth = 2;

/// The caller's flags, modes and sizes within an object. Code that is not followed is presumed to leave them alone, so
/// that `if (half_) ...; warmUp(); if (half_) ...` is one test. That can show a fault, but proves nothing.
void collectSettings(Machine& machine, PlaceId object, std::vector<std::pair<PlaceId, Value>>& settings,
                     int depth = 0) {
  const Place& place = machine.places[object];
  const Type* type = place.type;
  if (!type || depth > kMaxSettingDepth) return;
  const bool isNumber =
      type->kind == Type::Kind::Integer && (depth > 0 || type->element == Element::Bool || !type->name.empty());
  if (isNumber || type->isSetting) {
    const Value value = machine.memory.peek(object);
    const auto* unknown = std::get_if<Unknown>(&value);
    const auto* number = std::get_if<Poly>(&value);
    if (unknown ? unknown->fromCaller : number && number->symbol() && machine.symbols.isFree(*number))
      settings.emplace_back(object, value);
  } else if (type->isUser) {
    for (const Field& field : type->fields) {
      if (field.type->kind == Type::Kind::Integer || field.type->isSetting || field.type->isUser)
        collectSettings(machine, machine.memory.field(object, field.name, field.type), settings, depth + 1);
    }
  }
}

}  // namespace

void Machine::forEachBorrow(PlaceId object, llvm::function_ref<void(const Value&, PlaceId)> visit) {
  if (memory.borrowers.empty()) return;
  memory.forEachWithin(object, [&](PlaceId place) {
    if (const Cell* cell = memory.find(place); cell && borrows(cell->value)) visit(Value(cell->value), place);
  });
}

void Machine::use(PlaceId object) {
  forEachBorrow(object, [&](const Value& value, PlaceId place) {
    if (!std::holds_alternative<Pointer>(value)) emit(Use{value, place});
  });
}

void Machine::exposeValue(const Value& value, const Place& holder, bool mayWrite, bool mayKeep, int depth) {
  const Type* type = holder.type;
  if (mayKeep || !viewIn(value)) memory.lose(value);
  if (const View* view = viewIn(value)) {
    if (mayKeep) memory.escape(view->keeper);
    if (mayKeep && view->shape) symbols.markTested(productOf(*view->shape));
  } else if (const auto* pointer = std::get_if<Pointer>(&value)) {
    if (mayKeep && pointer->owns && !(type && type->role == Type::Role::UniqueOwner)) memory.escape(pointer->place);
    const bool isWritable = !(type && type->targetIsConst);
    const Type* owner = places[holder.parent].type;
    if (mayKeep && isWritable && !pointer->isNull() && owner && owner->isClosure) captured.insert(pointer->place);
    expose(pointer->place, isWritable, mayKeep, depth + 1);
  } else if (const auto* span = std::get_if<Span>(&value)) {
    expose(span->data.place, type && !type->targetIsConst, mayKeep, depth + 1);
  } else if (const auto* sequence = std::get_if<Sequence>(&value)) {
    expose(sequence->buffer, mayWrite, mayKeep, depth + 1);
  } else if (const auto* number = std::get_if<Poly>(&value); number && mayKeep && !type) {
    symbols.markTested(*number);
  }
}

void Machine::expose(PlaceId object, bool mayWrite, bool mayKeep, int depth) {
  if (object == PlaceId::None) return;
  if (depth > kMaxExposureDepth) {
    if (!memory.cell(object).parts.empty()) state.imprecision = join(state.imprecision, memory.reason());
    return;
  }
  const Place& place = places[object];
  mayWrite = mayWrite && !place.isReadOnly;
  exposeValue(memory.peek(object), place, mayWrite, mayKeep, depth);
  for (const PlaceId part : memory.partsOf(object)) expose(part, false, mayKeep, depth + 1);
  if (!mayWrite) return;
  std::vector<std::pair<PlaceId, Value>> settings;
  collectSettings(*this, object, settings);
  memory.forget(object);
  for (auto& [setting, held] : settings) {
    const auto* unknown = std::get_if<Unknown>(&held);
    const bool wasRead = !unknown || symbols.has(unknown->key);
    memory.store(setting, std::move(held));
    if (wasRead) memory.edit(setting).presumption = withKind(Reason::Kind::Presumption);
  }
  ++memory.edit(memory.flatten({object}).place).writes.all;
  // Whoever is given the address of a heap block may free it.
  const bool isRawBlock = place.allocator != Allocator::Unknown && place.allocator != Allocator::Container;
  if (mayKeep && isRawBlock && memory.cell(object).owners.areNone() && memory.cell(object).liveness.isAlive())
    memory.edit(object).liveness.doubt = memory.reason();
}

}  // namespace tensor_tidy
