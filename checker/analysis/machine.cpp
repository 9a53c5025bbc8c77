#include "checker/analysis/machine.h"

#include <llvm/ADT/STLExtras.h>

#include "checker/analysis/geometry.h"

namespace tensor_tidy {
namespace {

constexpr std::int64_t kMaxRank = 16;

}  // namespace

bool Machine::branch(const Poly& condition) {
  if (const std::optional<bool> known = solver.truthOf(condition)) return *known;
  const bool taken = state.hasEnded || decisions->choose(2) == 0;
  solver.assume(condition, taken);
  return taken;
}

ReasonId Machine::withKind(Reason::Kind kind) {
  Reason reason = symbols.reasons[symbols.reasons.current];
  reason.kind = kind;
  return symbols.reasons.add(std::move(reason));
}

std::string Machine::explain(const Poly& value, const std::string& subject) const {
  std::optional<Symbol> cause;
  symbols.forEachWithin(solver.resolve(value), [&](Symbol symbol) {
    // A loop's count is only as unknown as its bound is.
    const auto isTelling = [&](Symbol candidate) {
      return !symbols[candidate].isSwept && symbols.reasons[symbols[candidate].reason].kind != Reason::Kind::None;
    };
    if (!cause && isTelling(symbol)) cause = symbol;
  });
  if (!cause) return explain(ReasonId::None, subject);
  const SymbolInfo& info = symbols[*cause];
  const bool isTheParameter = info.name == symbols.reasons[info.reason].name;
  return explain(info.reason, info.name.empty() || isTheParameter ? subject : "'" + info.name + "'");
}

CallsId Machine::addCall(CallsId callers, Location location, const Function& callee) {
  const auto [entry, isNew] =
      callsByKey_.try_emplace(keyOf(callers, location, callee.name), static_cast<CallsId>(calls_.size() + 1));
  if (isNew) calls_.push_back({callers, location, &callee});
  return entry->second;
}

std::vector<const Function*> Machine::calleesOf(CallsId calls) const {
  std::vector<const Function*> callees;
  while (calls != CallsId::None) {
    const CallRecord& call = calls_[static_cast<std::size_t>(calls) - 1];
    callees.push_back(call.callee);
    calls = call.callers;
  }
  return callees;
}

std::vector<Note> Machine::callsOf(CallsId calls) const {
  if (calls == CallsId::None) return {};
  const CallRecord& last = calls_[static_cast<std::size_t>(calls) - 1];
  std::vector<Note> notes = callsOf(last.callers);
  notes.push_back({last.location, last.callee->name});
  return notes;
}

std::optional<bool> Machine::deploysOn(std::int64_t device) const {
  if (options.devices.empty()) return {};
  return llvm::any_of(options.devices, [&](const std::string& name) { return (name == "cpu") == (device == kHost); });
}

void Machine::release(const Pointer& pointer, Allocator allocator) {
  if (pointer.isNull()) return;
  if (releases) releases->push_back({memory.flatten(pointer), allocator, memory.location});
  const Place& place = places[pointer.place];
  if (place.storage == Storage::Heap || place.storage == Storage::Caller || place.storage == Storage::Unknown) {
    memory.destroy(pointer.place, Death::Cause::Freed);
  }
}

void Machine::allocate(View& view) {
  const std::optional<Poly> count = elementsSpanned(view);
  const std::int64_t size = sizeOf(elementOf(view));
  const std::optional<Poly> bytes = count && size > 0 ? std::optional(*count * size) : std::nullopt;
  view.buffer = view.keeper = memory.createBlock(nullptr, Allocator::Container, bytes);
  view.offset = 0;
  view.isWholeBuffer = true;
  view.isBlank = false;
  view.borrow.reset();
  view.sharing = {};
}

View Machine::unknownView(const Family& family, Unknown identity) {
  View view;
  view.family = &family;
  view.buffer = view.keeper = memory.blockBehind(identity, nullptr);
  view.typeCode = symbols.get(identity.part('t'), kNonNegative);
  view.device = symbols.get(identity.part('d'), kNonNegative);
  view.shapeKey = identity;
  view.stridesAreAssumed = true;
  return view;
}

Truth Machine::truthIn(const View& view) const {
  const Cell* cell = memory.find(view.buffer);
  return cell && cell->writes.all != cell->writes.whenMask ? Truth::AllBits : view.truth;
}

Poly Machine::elementBytesOf(const View& view) const {
  const std::int64_t size = sizeOf(elementOf(view));
  return size > 0 ? Poly(size)
                  : symbols.markDimension(
                        solver.opaque(keyOf("element bytes"), view.typeCode, 0, {1, sizeOf(Element::Complex128)}));
}

Poly Machine::rowStrideOf(const View& image) const {
  const bool isKnown = !image.stridesAreAssumed && image.isImage;
  return isKnown
             ? image.strides[0]
             : symbols.markDimension(symbols.get({keyOf(image.buffer, "step"), image.shapeKey.reason}, kNonNegative));
}

Poly Machine::contiguityOf(const View& view) const {
  if (!view.stridesAreAssumed) return isContiguous(view);
  const Key layout = keyOf(view.buffer, view.offset, view.shapeKey.key, llvm::hash_combine_range(view.strides));
  return solver.resolve(symbols.get({keyOf(layout, "contiguous"), view.shapeKey.reason}, kBoolean));
}

Pointer Machine::pointerInto(const View& view, PlaceId handle, const Expr* object, bool followsStrides,
                             Element claimed) {
  const Pointer pointer{view.buffer, view.offset,
                        Source{view, handle, memory.describe(handle), memory.location, currentCalls, object, statement,
                               followsStrides, claimed, memory.cell(view.buffer).writes.all}};
  emit(Lend{pointer});
  return pointer;
}

Pointer Machine::pointerTo(const Function& function) {
  return {places.root(keyOf(&function, '&'), {.storage = Storage::Static, .isReadOnly = true, .function = &function})};
}

Poly Machine::isNonNull(const Pointer& pointer) {
  if (pointer.isNull()) return 0;
  if (pointer.source && pointer.source->view.isImage) return isNonEmpty(pointer.source->view);
  const Place& place = places[pointer.place];
  const bool mayBeNull = place.isBlock && place.parent == PlaceId::None && place.storage >= Storage::Caller;
  return mayBeNull ? symbols.markQuantity(symbols.get(place.initial.part('?'), kBoolean)) : 1;
}

Poly Machine::isNonEmpty(const View& view) const {
  const std::optional<std::int64_t> count = view.shape ? solver.constant(productOf(*view.shape)) : std::nullopt;
  // A test for emptiness says nothing of the size, so it has a symbol of its own.
  return count ? Poly(*count != 0)
               : symbols.markQuantity(
                     symbols.get({keyOf(view.buffer, 'e'), places[view.buffer].initial.reason}, kBoolean));
}

Value Machine::applyToPointer(Operator op, const Pointer& pointer, const Type* target, const Value& other) {
  const std::int64_t stride = target ? target->stride() : 1;
  const auto* second = std::get_if<Pointer>(&other);
  if (!second && (op == Operator::Add || op == Operator::Subtract)) {
    return pointer.plus(memory.number(other) * (op == Operator::Add ? stride : -stride));
  }
  if (second && second->place == pointer.place) {
    const Poly result = solver.apply(op, pointer.offset, second->offset);
    return op == Operator::Subtract ? solver.apply(Operator::Divide, result, stride) : result;
  }
  if (second && (pointer.isNull() || second->isNull()) && (op == Operator::Equal || op == Operator::NotEqual)) {
    return solver.apply(op, isNonNull(pointer.isNull() ? *second : pointer), 0);
  }
  if (second && (op == Operator::Equal || op == Operator::NotEqual)) {
    // What this path made lies apart from all other memory that it knows.
    const auto [made, known] = std::minmax({places[pointer.place].storage, places[second->place].storage});
    if (made < Storage::Static && known != Storage::Unknown && places[pointer.place].root != places[second->place].root)
      return Poly(op == Operator::NotEqual);
  }
  return solver.fresh(op == Operator::Subtract ? Range{} : kBoolean);
}

std::optional<Span> Machine::elementsOf(PlaceId range, const Type* type) {
  if (type->kind == Type::Kind::Array) {
    return Span{{range}, type->count > 0 ? Poly(type->count) : symbols.get(places[range].initial, kNonNegative)};
  }
  const Value value = memory.load(range, type);
  if (const auto* span = std::get_if<Span>(&value)) return *span;
  if (const auto* sequence = std::get_if<Sequence>(&value)) return Span{{sequence->buffer}, sequence->size};
  return {};
}

std::optional<Shape> Machine::numbersAt(const Pointer& first, const Poly& count, const Type* element) {
  const std::optional<std::int64_t> length = solver.constant(count);
  if (!length || *length < 0 || *length > kMaxRank || !element) return {};
  Shape numbers;
  for (std::int64_t index = 0; index < *length; ++index) {
    numbers.push_back(memory.number(memory.objectAt(first.plus(index * element->stride()), element)));
  }
  return numbers;
}

std::optional<Shape> Machine::numbersIn(PlaceId list, const Type* type) {
  const std::optional<Span> elements = elementsOf(list, type);
  return elements ? numbersAt(elements->data, elements->size, type->target) : std::nullopt;
}

}  // namespace tensor_tidy
