// IValue, and the tuples, lists and dictionaries inside one.
#include "checker/libraries/std/standard.h"
#include "checker/libraries/torch/ivalue_types.h"
#include "checker/libraries/torch/torch.h"

namespace tensor_tidy::libtorch {
namespace {

using Kind = script::Type::Kind;

constexpr std::int64_t kListItemsFollowed = 3;
constexpr std::size_t kMaxTupleNesting = 6;
constexpr std::int64_t kMaxTupleItems = 24;
constexpr llvm::StringLiteral kListItemProxy = "c10::impl::ListElementReference";

Poly kindCode(Kind kind) { return static_cast<std::int64_t>(kind); }
PlaceId kindField(Memory& memory, PlaceId value) { return memory.field(value, "$kind"); }
PlaceId itemsField(Memory& memory, PlaceId value) { return memory.field(value, "$items"); }
bool isIValue(const Type& type) { return type.name == "c10::IValue"; }

void setType(Memory& memory, Unit& unit, PlaceId value, const script::Type& type) {
  auto known = llvm::find(unit.types, type);
  if (known == unit.types.end()) known = unit.types.insert(known, type);
  memory.store(memory.field(value, "$type"), Poly(known - unit.types.begin()));
}

/// Gives the value a tuple or a list of that size, and returns the buffer of its items.
PlaceId makeItems(Memory& memory, PlaceId owner, const Type* item, const Poly& size) {
  const PlaceId items = memory.create({});
  const PlaceId buffer = memory.createBlock(item, Allocator::Container, {});
  memory.storeSequence(items, {buffer, size, size});
  memory.store(owner, Pointer{items, 0, {}, true});
  return buffer;
}

/// The class IValue, from a call that is known to mention it.
const Type* ivalueType(const Call& call) {
  if (call.function.owner && isIValue(*call.function.owner)) return call.function.owner;
  const Type* result = call.function.result->bare();
  return isIValue(*result) ? result : nullptr;
}

bool construct(Call& call, Unit& unit) {
  Memory& memory = call.memory;
  if (call.size() > 1) return false;
  const script::Type type = call.size() == 0 ? script::Type{Kind::None, {}} : typeOfCppValue(call.type(0));
  if (type.kind == Kind::Tuple && call.type(0).role == Type::Role::SharedOwner) {
    memory.store(kindField(memory, call.self), kindCode(Kind::Tuple));
    call.passTo(itemsField(memory, call.self), 0);
    return true;
  }
  fillIValue(call, unit, call.self, type, [&](auto) { return unknownTensor(call.machine); });
  // Whatever the value holds stays within reach of the checks.
  if (call.size() == 1 && call.type(0).isObject()) {
    call.passTo(type.kind == Kind::Tensor ? tensorOfIValue(memory, call.self) : memory.field(call.self, "$held"), 0);
  }
  return true;
}

bool createTuple(Call& call, Unit& unit) {
  Memory& memory = call.memory;
  const bool isList = call.size() == 1 && call.type(0).target && isIValue(*call.type(0).target);
  const std::optional<Span> list = isList ? call.machine.elementsOf(call.place(0), &call.type(0)) : std::nullopt;
  const PlaceId items = memory.create({});
  if (list) {
    standard::fillSequence(call, items, call.type(0).target, *list, call.type(0).target);
  } else if (!isList && unit.ivalue) {
    const PlaceId buffer = memory.createBlock(unit.ivalue, Allocator::Container, {});
    memory.storeSequence(items, {buffer, std::ssize(call.arguments), {}});
    for (const auto [index, argument] : llvm::enumerate(call.arguments)) {
      const Pointer item{buffer, static_cast<std::int64_t>(index) * unit.ivalue->stride()};
      call.runner.construct(memory.objectAt(item, unit.ivalue), *unit.ivalue, argument);
    }
  }
  return call.returns(Pointer{items, 0, {}, true});
}

bool test(Call& call, const Unit& unit, const script::Type& asked) {
  const Poly kind = call.memory.number(kindField(call.memory, call.self), kNonNegative);
  const std::optional<bool> known = matches(typeOfIValue(call.machine, unit, call.self), asked);
  if (known) return call.returns(Poly(*known));
  // The other tests ask about kinds that are never inferred, such as objects and devices.
  if (asked.kind == Kind::Unknown && kind.isConstant() &&
      !call.is({"isPtrType", "isSameIdentity", "isAliasOf", "is"})) {
    return call.returns(Poly(0));
  }
  // Knowing that a value is no list of one type does not say that it is no list.
  const bool isOneKind = asked.kind != Kind::Unknown && asked.kind != Kind::Number &&
                         (asked.kind != Kind::List || asked.elements[0].kind == Kind::Unknown);
  if (isOneKind && !kind.isConstant())
    return call.returns(call.machine.symbols.comparison(Relation::IsZero, kind - kindCode(asked.kind)));
  call.machine.symbols.markTested(kind);
  return true;
}

bool convert(Call& call, const Unit& unit, const script::Type& asked) {
  Memory& memory = call.memory;
  const script::Type actual = typeOfIValue(call.machine, unit, call.self);
  const Poly kind = memory.number(kindField(memory, call.self), kNonNegative);
  Conversion conversion{call.function.name};
  conversion.modelCall = static_cast<Location>(memory.number(memory.field(call.self, "$call")).constant().value_or(0));
  conversion.isGuarded = actual.kind != Kind::Unknown || !kind.symbol() ||
                         call.machine.symbols[*kind.symbol()].tested || call.machine.state.constraints.narrows(kind);
  if (matches(actual, asked) == false) {
    conversion.actual = script::spell(actual);
    conversion.advice = adviceFor(actual);
  } else if (asked.kind != Kind::Number && call.solver.differ(kind, kindCode(asked.kind))) {
    conversion.actual = "of another kind, as the test before shows";
  }
  conversion.isUnset = actual.kind == Kind::None && conversion.modelCall == 0;
  conversion.fits = matches(actual, asked) == true;
  if (kind.symbol()) conversion.doubt = call.machine.symbols[*kind.symbol()].reason;
  call.machine.emit(conversion);
  if (!conversion.actual.empty()) return true;

  if (asked.kind == Kind::Tensor) return call.returnsObject(tensorOfIValue(memory, call.self));
  const Value items = memory.peek(itemsField(memory, call.self));
  const PlaceId sequence = ownedBy(items);
  const Type& result = *call.function.result->bare();
  if (sequence != PlaceId::None && asked.kind == Kind::Tuple) {
    return result.role == Type::Role::SharedOwner ? call.returns(items) : call.returnsObject(sequence);
  }
  if (sequence != PlaceId::None && result.role == Type::Role::Span &&
      std::holds_alternative<Sequence>(memory.peek(sequence))) {
    const auto list = std::get<Sequence>(memory.peek(sequence));
    return call.returns(Span{{list.buffer}, list.size, memory.location, memory.describe(call.self)});
  }
  if (call.result != PlaceId::None && result.role == Type::Role::Plain)
    memory.copy(memory.field(call.result, "$type"), memory.field(call.self, "$type"));
  return true;
}

/// An item of a c10::List or a c10::Dict whose type is known. Indexing a list first gives a proxy, with the list's
/// type.
bool returnItem(Call& call, Unit& unit) {
  const script::Type container = typeOfIValue(call.machine, unit, call.self);
  if (call.function.result->name == kListItemProxy) setType(call.memory, unit, call.result, container);
  if (container.elements.empty() || !ivalueType(call)) return call.function.isConst;
  fillIValue(call, unit, call.resultObject(), container.elements.back(),
             [&](auto) { return unknownTensor(call.machine); });
  return true;
}

void checkIndex(Call& call) {
  if (call.memory.deathOf(call.self)) call.machine.emit(ObjectUse{call.self});
  const Value held = call.memory.peek(call.self);
  const auto* items = std::get_if<Sequence>(&held);
  if (!items || !call.is({"operator[]", "at"}) || call.size() != 1) return;
  const std::optional<std::int64_t> index = call.number(0).constant();
  const std::optional<std::int64_t> size = call.solver.constant(items->size);
  if (index && size > 0) call.machine.emit(TupleIndex{*index, *size});
}

bool indexItems(Call& call) {
  if (!call.hasSelf() || call.isConstructor()) return false;
  const Type& type = *call.object.type;
  checkIndex(call);
  const Value held = call.memory.peek(call.self);
  const auto* items = std::get_if<Sequence>(&held);
  if (!items) return call.isIn("c10::ivalue::TupleElements") && call.function.isConst;
  const Type* item = call.memory[items->buffer].elementType;
  if (call.result != PlaceId::None && call.function.result->role == Type::Role::Sequence &&
      type.role == Type::Role::Plain) {
    standard::fillSequence(call, call.result, item, {{items->buffer}, items->size}, item);
    return true;
  }
  if (call.result != PlaceId::None && call.function.result->role == Type::Role::Span)
    return call.returns(Span{{items->buffer}, items->size});
  return standard::modelElementAccess(call, {{items->buffer}, items->size}, item);
}

void useSelf(Call& call) {
  if (call.memory.deathOf(call.self)) call.machine.emit(ObjectUse{call.self});
}

/// Looks at a standard container of IValues, and leaves the call to that library.
bool checkContainer(Call& call) {
  const Type* type = call.object.type;
  if (type && type->role == Type::Role::Sequence && isIValue(*type->target)) checkIndex(call);
  return false;
}

bool returnElements(Call& call) {
  useSelf(call);
  return call.returnsObject(call.self);
}

/// Where an item goes is not followed, but what it borrows is.
bool addItem(Call& call) {
  const PlaceId item = call.memory.field(call.self, "$item" + std::to_string(call.memory.location));
  call.passTo(item, call.size() - 1);
  call.machine.expose(item, false, true);
  return true;
}

bool testKind(Call& call, const Unit& unit) {
  if (!call.hasSelf()) return false;
  useSelf(call);
  return test(call, unit, typeAskedBy(call.function.name));
}

/// The program may branch on the answer, which is not followed, so the path must not know better.
bool forgetKind(Call& call) {
  useSelf(call);
  for (const char* field : {"$kind", "$type", "$call"}) call.memory.forget(call.memory.field(call.self, field));
  return true;
}

bool returnTag(Call& call, const Unit& unit) {
  useSelf(call);
  standard::storeText(call, call.result, *call.function.result,
                      tagOf(typeOfIValue(call.machine, unit, call.self).kind));
  return true;
}

bool convertKind(Call& call, const Unit& unit) {
  if (!call.hasSelf()) return false;
  useSelf(call);
  const bool isTemplate = call.is("to") && !call.function.templateArguments.empty();
  const script::Type asked =
      isTemplate ? typeOfCppValue(*call.function.templateArguments[0]) : typeAskedBy(call.function.name);
  return asked.kind == Kind::Unknown || convert(call, unit, asked);
}

}  // namespace

PlaceId tensorOfIValue(Memory& memory, PlaceId value) { return memory.field(value, "$tensor"); }

void markAsModelResult(Memory& memory, PlaceId value) {
  memory.edit(value).value = memory.unknown();
  memory.store(memory.field(value, "$call"), Poly(static_cast<std::int64_t>(memory.location)));
}

void fillIValue(Call& call, Unit& unit, PlaceId value, const script::Type& type,
                llvm::function_ref<View(llvm::ArrayRef<std::size_t>)> tensorFor, std::vector<std::size_t> path) {
  Memory& memory = call.memory;
  const bool isOpen = type.kind == Kind::Unknown || type.kind == Kind::Optional || type.kind == Kind::Number;
  if (!isOpen) memory.store(kindField(memory, value), kindCode(type.kind));
  setType(memory, unit, value, type);
  if (isOpen || type.kind == Kind::Tensor) memory.store(tensorOfIValue(memory, value), tensorFor(path));
  const Type* item = ivalueType(call);
  if (!item || path.size() > kMaxTupleNesting || (!isOpen && type.kind != Kind::Tuple && type.kind != Kind::List))
    return;
  const bool isTuple = type.kind == Kind::Tuple;
  const PlaceId buffer = makeItems(memory, itemsField(memory, value), item,
                                   isTuple ? std::ssize(type.elements) : call.solver.fresh(kNonNegative));
  if (isOpen || type.elements.empty()) return;
  path.push_back(0);
  for (std::int64_t index = 0;
       index < (isTuple ? std::min(std::ssize(type.elements), kMaxTupleItems) : kListItemsFollowed); ++index) {
    path.back() = static_cast<std::size_t>(index);
    fillIValue(call, unit, memory.objectAt({buffer, index * item->stride()}, item),
               type.elements[isTuple ? path.back() : 0], tensorFor, path);
  }
}

script::Type typeOfIValue(Machine& machine, const Unit& unit, PlaceId value) {
  Memory& memory = machine.memory;
  const std::optional<std::int64_t> index = memory.number(memory.field(value, "$type")).constant();
  script::Type type = index ? unit.types[static_cast<std::size_t>(*index)] : script::Type{};
  const std::optional<std::int64_t> kind = memory.number(kindField(memory, value), kNonNegative).constant();
  if (!kind || kindCode(type.kind) == *kind) return type;
  if (type.kind == Kind::Optional && !type.elements.empty() && kindCode(type.elements[0].kind) == *kind)
    return type.elements[0];
  type = {static_cast<Kind>(*kind), {}};
  const Value items = memory.peek(ownedBy(memory.peek(itemsField(memory, value))));
  const auto* tuple = std::get_if<Sequence>(&items);
  if (tuple && type.kind == Kind::Tuple && tuple->size == std::ssize(memory.partsOf(tuple->buffer))) {
    for (const PlaceId item : memory.partsOf(tuple->buffer)) type.elements.push_back(typeOfIValue(machine, unit, item));
  }
  return type;
}

Rows ivalueRows() {
  constexpr llvm::StringLiteral kIValue = "c10::IValue";
  constexpr SiteKind kConversion = SiteKind::Conversion;
  return {
      {kIValue, "(constructor)", "...", withUnit<construct>},
      {kIValue, "is...", "...", withUnit<testKind>},
      {kIValue, "type", "", forgetKind},
      {kIValue, "tagKind", "", withUnit<returnTag>},
      {kIValue, "toTensor toTuple toTensorList toTensorVector toGenericDict", "", withUnit<convertKind>, kConversion,
       true},
      {kIValue,
       "to toTupleRef toInt toDouble toBool toString toStringRef toStringView toNone toScalar toList toListRef "
       "toIntList toIntVector toDoubleList toDoubleVector toBoolList toDimVector toSymIntList toSymIntVector "
       "toComplexDoubleList toComplexDoubleVector toOptionalTensorList toOptionalTensorVector",
       "", withUnit<convertKind>, kConversion},
      {kIValue, "to...", "...", withUnit<convertKind>},
      {"c10::ivalue::Tuple", "create", "...", withUnit<createTuple>},
      {"c10::ivalue::Tuple", "elements", "", returnElements},
      {"c10::ivalue::Tuple", "size", "", indexItems},
      {"c10::ivalue::TupleElements", "...", "...", indexItems},
      {"c10::List c10::Dict", "get at operator[] size", "...", withUnit<returnItem>},
      {"c10::List c10::Dict", "push_back emplace_back insert insert_or_assign", "any, ...", addItem},
      {kListItemProxy, "get (conversion)", "", withUnit<returnItem>},
      {"<sequence>", "...", "...", checkContainer},
  };
}

}  // namespace tensor_tidy::libtorch
