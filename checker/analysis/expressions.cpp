// Expressions other than calls.
#include <llvm/Support/SaveAndRestore.h>

#include <bit>

#include "checker/analysis/interpreter.h"

namespace tensor_tidy {
namespace {

constexpr std::size_t kMaxNumbersKept = 16;

bool isComparison(Operator op) { return op >= Operator::Equal && op <= Operator::GreaterEqual; }

/// For the operators that depend on the sign. None when the result is undefined.
std::optional<Poly> applyUnsigned(Operator op, std::uint64_t a, std::uint64_t b) {
  if (isComparison(op))
    return op == Operator::Less ? a < b : op == Operator::LessEqual ? a <= b : op == Operator::Greater ? a > b : a >= b;
  const bool divides = op == Operator::Divide || op == Operator::Remainder;
  if (divides ? b == 0 : b >= 64) return {};
  return static_cast<std::int64_t>(op == Operator::Divide      ? a / b
                                   : op == Operator::Remainder ? a % b
                                   : op == Operator::ShiftLeft ? a << b
                                                               : a >> b);
}

}  // namespace

PlaceId Interpreter::temporary(const Type* type, llvm::StringRef name) {
  const PlaceId place = memory_.create({.storage = Storage::Temporary, .type = type, .name = name.str()});
  temporaries_.push_back(place);
  return place;
}

PlaceId Interpreter::placeOf(const Variable& variable) {
  if (const auto found = frame_->variables.find(&variable); found != frame_->variables.end()) return found->second;
  const bool isConstant = variable.isStatic && variable.initializer &&
                          !(variable.type->isSetting && !variable.isConst && variable.isWritten);
  const Storage storage = isConstant ? Storage::Constant : variable.isStatic ? Storage::Static : Storage::Unknown;
  const ReasonId reason =
      machine_.symbols.reasons.add({Reason::Kind::Global, variable.name, variable.location, {keyOf(&variable)}});
  const PlaceId place = machine_.places.root(
      keyOf(&variable, 'v'), {.storage = storage,
                              .type = variable.type,
                              .isReadOnly = variable.isConst && variable.type->element != Element::Object,
                              .name = variable.name,
                              .location = variable.location,
                              .variable = &variable,
                              .initial = {keyOf(&variable), reason, true, false, variable.isConst}});
  if (isConstant && !memory_.find(place)) {
    const llvm::SaveAndRestore context(machine_.context, keyOf(&variable));
    memory_.edit(place);
    initialize(place, *variable.initializer);
  } else if (!isConstant && !variable.isConst && !llvm::is_contained(globals_, place)) {
    globals_.push_back(place);
  }
  return place;
}

Poly Interpreter::truth(const Value& value) {
  const auto* pointer = std::get_if<Pointer>(&value);
  return pointer ? machine_.isNonNull(*pointer) : solver_.apply(Operator::NotEqual, memory_.number(value), 0);
}

Value Interpreter::unknownOf(const Expr& expr) {
  if (expr.isLvalue) return Pointer{memory_.objectAt({}, expr.type)};
  return expr.type->isObject() ? Pointer{temporary(expr.type)} : memory_.shaped(memory_.unknown(), expr.type);
}

Value Interpreter::evaluateUnknown(const Expr& expr) {
  if (expr.fraction) return machine_.symbols.get(keyOf(std::bit_cast<std::uint64_t>(*expr.fraction)));
  std::vector<Argument> operands;
  operands.reserve(expr.operands.size());
  for (const Expr* operand : expr.operands) operands.push_back(argumentFor(*operand));
  const llvm::SaveAndRestore because(
      machine_.symbols.reasons.current,
      reasonFor(expr.isBroken ? Reason::Kind::Broken : Reason::Kind::Unmodelled, nullptr, PlaceId::None, operands));
  for (const Argument& operand : operands) {
    const auto* pointer = std::get_if<Pointer>(&operand.value);
    if (!pointer) {
      if (const auto* number = std::get_if<Poly>(&operand.value)) machine_.symbols.markTested(*number);
      continue;
    }
    memory_.lose(operand.value);
    if (operand.isAddress) {
      machine_.expose(memory_.objectAt(*pointer, operand.type), !operand.isConst, true);
    } else {
      machine_.expose(pointer->place, !operand.type->targetIsConst, true);
    }
  }
  return unknownOf(expr);
}

void Interpreter::touch(const Pointer& pointer, const Type* type, bool isWrite) {
  if (!pointer.source) return;
  machine_.emit(Use{pointer});
  machine_.emit(Access{.pointer = pointer, .as = type, .isWrite = isWrite});
}

Value Interpreter::read(const Pointer& pointer, const Type* type) {
  touch(pointer, type, false);
  if (pointer.source) return memory_.shaped(memory_.unknown(), type);
  return memory_.load(memory_.objectAt(pointer, type), type);
}

void Interpreter::write(const Pointer& pointer, const Type* type, Value value) {
  touch(pointer, type, true);
  memory_.noteWrite(pointer);
  if (!pointer.source) {
    memory_.store(memory_.objectAt(pointer, type), std::move(value));
    return;
  }
  memory_.lose(value);
  if (!pointer.source->followsStrides) memory_.edit(pointer.place).order.isFilledByHand = true;
}

Value Interpreter::evaluateMember(const Expr& expr) {
  const Expr& base = *expr.operands[0];
  const Type* objectType = base.type->kind == Type::Kind::Pointer ? base.type->target : base.type;
  const Pointer pointer = memory_.pointer(evaluate(base), objectType);
  if (!expr.isAddressTaken) touch(pointer, objectType, false);
  const PlaceId object = memory_.objectAt(pointer, objectType);
  if (expr.function) {
    Call call(machine_, *this, *expr.function);
    call.expr = &expr;
    call.self = object;
    call.object = {Pointer{object}, objectType, true, false, base.isConst, &base};
    const auto models = [&](LibraryModel* library) { return library->model(call); };
    const llvm::SaveAndRestore because(machine_.symbols.reasons.current,
                                       reasonFor(Reason::Kind::Library, expr.function, object, {}));
    if (llvm::any_of(unit_.libraries, models) && call.returned) return *call.returned;
  }
  return Pointer{memory_.field(object, expr.text, expr.type)};
}

Value Interpreter::evaluateNew(const Expr& expr) {
  const Type* type = expr.type->target;
  if (expr.number == 1) {
    const Poly count = memory_.number(evaluate(*expr.operands[0]));
    return Pointer{memory_.createBlock(type, Allocator::NewArray,
                                       type->size > 0 ? std::optional(count * type->size) : std::nullopt)};
  }
  const PlaceId object = memory_.create({.type = type, .allocator = Allocator::New});
  if (!expr.operands.empty()) initialize(object, *expr.operands[0]);
  return Pointer{object};
}

Poly Interpreter::narrow(const Poly& number, const Type& type) {
  if (type.kind != Type::Kind::Integer || type.size == 0) return number;
  if (number.isConstant()) return type.wrapped(number.constantTerm());
  if (type.size >= kBytesThatNeverWrap || !type.name.empty()) return number;
  const Range holds = rangeOf(type);
  const Range given = solver_.rangeOf(number);
  // All the values wrap around equally often.
  const bool isBounded = given.low > INT32_MIN && given.high < INT32_MAX;
  if (isBounded && type.wrapped(given.high) - type.wrapped(given.low) == given.high - given.low)
    return number + (type.wrapped(given.low) - given.low);
  return solver_.opaque(keyOf(&type), number, 0, holds);
}

Value Interpreter::convertPointer(const Pointer& pointer, const Type& from, const Type& to) {
  if (to.kind != Type::Kind::Pointer) {
    // An integer keeps the address of a view's memory, as a handle for C or for a kernel does.
    if (pointer.source && to.size == from.size) return pointer;
    machine_.expose(pointer.place, !from.targetIsConst, true);
    return memory_.number(pointer, rangeOf(to));
  }
  // Memory from malloc has the type that it is cast to. A cast from one element type to another only reinterprets it.
  const Flat<const Type*> filledAs = memory_.cell(pointer.place).filledAs;
  const bool isNewUse = pointer.offset != 0 || (from.target && from.target->size == 0);
  if (memory_[pointer.place].allocator == Allocator::Malloc && to.target->size > 0 &&
      (filledAs.isEmpty() || (isNewUse && to.target->size > 1)))
    memory_.edit(pointer.place).filledAs = join(filledAs, to.target);
  Pointer converted = pointer.plus(0);
  converted.wasConst |= from.targetIsConst && !to.targetIsConst;
  return converted;
}

Value Interpreter::convert(const Value& value, const Type& from, const Type& to) {
  if (to.isBool()) return truth(value);
  if (const auto* pointer = std::get_if<Pointer>(&value)) return convertPointer(*pointer, from, to);
  if (to.kind == Type::Kind::Pointer)
    return memory_.pointer(value, from.kind == Type::Kind::Integer ? nullptr : to.target);
  const Poly number = memory_.number(value);
  const bool truncates = from.kind == Type::Kind::Float && to.kind == Type::Kind::Integer && !number.isConstant();
  return truncates ? solver_.opaque(keyOf('t'), number, 0) : narrow(number, to);
}

Value Interpreter::combine(Operator op, const Value& left, const Type& leftType, const Value& right,
                           const Type& rightType) {
  const bool leftPoints = leftType.kind == Type::Kind::Pointer;
  const bool rightPoints = rightType.kind == Type::Kind::Pointer;
  if (rightPoints && !leftPoints) return combine(op, right, rightType, left, leftType);
  if (leftPoints) return machine_.applyToPointer(op, memory_.pointer(left, leftType.target), leftType.target, right);
  if (const auto* address = std::get_if<Pointer>(&left); address && (op == Operator::Add || op == Operator::Subtract))
    return machine_.applyToPointer(op, *address, nullptr, right);
  const Poly a = memory_.number(left);
  const Poly b = memory_.number(right);
  const bool isFloat = leftType.kind == Type::Kind::Float || rightType.kind == Type::Kind::Float;
  // Symbols are integers without a largest value, so neither fractions nor npos compare as they should.
  const bool wraps = isComparison(op) && leftType.isUnsigned && a.isConstant() != b.isConstant() &&
                     a.constant().value_or(b.constantTerm()) < 0;
  const bool isExact = a.isConstant() && b.isConstant() && op != Operator::Divide;
  // An unsigned constant with its top bit set is kept as a negative number.
  const bool isHuge = leftType.isUnsigned && leftType.size == sizeof(std::int64_t) && op > Operator::Multiply &&
                      op != Operator::Equal && op != Operator::NotEqual && op < Operator::And && a.isConstant() &&
                      b.isConstant() && (a.constantTerm() < 0 || b.constantTerm() < 0);
  if (isHuge) return applyUnsigned(op, a.constantTerm(), b.constantTerm()).value_or(solver_.fresh());
  if ((isFloat && !isExact) || wraps)
    return solver_.opaque(keyOf(op, 'f'), a, b, isComparison(op) ? kBoolean : Range{});
  const Poly result = solver_.apply(op, a, b);
  // Operands are promoted, so the result of arithmetic has the type of the left one, and is at least an int.
  return isComparison(op) || leftType.size < kBytesThatNeverWrap ? result : narrow(result, leftType);
}

void Interpreter::initializeAggregate(PlaceId object, const Expr& expr) {
  const Type& type = *expr.type;
  const bool isArray = type.kind == Type::Kind::Array;
  if (isArray && expr.operands.size() > kMaxNumbersKept && type.target->element != Element::Object) return;
  for (const auto [index, operand] : llvm::enumerate(expr.operands)) {
    if (isArray) {
      const PlaceId element =
          machine_.places.element(object, static_cast<std::int64_t>(index) * type.target->stride(), type.target);
      initialize(element, *operand);
      if (type.target->isObject()) machine_.keep(element);
    } else if (index < type.fields.size()) {
      initialize(memory_.field(object, type.fields[index].name, type.fields[index].type), *operand);
    } else {
      evaluate(*operand);
    }
  }
}

void Interpreter::initialize(PlaceId object, const Expr& expr) {
  const llvm::SaveAndRestore keys(machine_.keys, KeySource(keyOf(machine_.context, &expr, 'i')));
  const llvm::SaveAndRestore location(memory_.location, expr.location != 0 ? expr.location : memory_.location);
  const Type* type = memory_[object].type;
  const bool isBuiltHere = expr.type->isObject() && !expr.isLvalue;
  if (!isBuiltHere) {
    const Value value = evaluate(expr);
    const bool isCopied = expr.type->isObject() && type && type->isObject();
    if (isCopied) {
      memory_.copy(object, memory_.objectAt(memory_.pointer(value), expr.type), expr.type);
    } else if (expr.type->kind == Type::Kind::Unknown && !expr.isLvalue) {
      const auto* unknown = std::get_if<Unknown>(&value);
      const llvm::SaveAndRestore because(machine_.symbols.reasons.current,
                                         unknown ? unknown->reason : memory_.reason());
      memory_.forget(object);
    } else {
      memory_.store(object, value);
    }
    return;
  }
  switch (expr.kind) {
    case Expr::Kind::Call:
      evaluateCall(expr, object);
      break;
    case Expr::Kind::Aggregate:
      initializeAggregate(object, expr);
      break;
    case Expr::Kind::Conditional:
      initialize(object, *expr.operands[decide(*expr.operands[0]) ? 1 : 2]);
      break;
    case Expr::Kind::Comma:
      evaluate(*expr.operands[0]);
      initialize(object, *expr.operands[1]);
      break;
    case Expr::Kind::List: {
      const Type* array = expr.operands[0]->type;
      memory_.store(object, Span{{memory_.objectAt(address(*expr.operands[0]), array)}, array->count});
      break;
    }
    default: {
      const Value value = evaluateUnknown(expr);
      if (const auto* made = std::get_if<Pointer>(&value); made && memory_.isUntouched(object))
        memory_.edit(object).value = Unknown{memory_[object].initial.key, memory_[made->place].initial.reason};
    }
  }
}

Value Interpreter::evaluate(const Expr& expr) {
  ++steps_;
  if (expr.kind == Expr::Kind::Number) return Poly(expr.number);
  const llvm::SaveAndRestore keys(machine_.keys, KeySource(keyOf(machine_.context, &expr)));
  const llvm::SaveAndRestore location(memory_.location, expr.location != 0 ? expr.location : memory_.location);
  if (expr.isLvalue || !expr.type->isObject()) return evaluateInContext(expr);
  const PlaceId object = temporary(expr.type, expr.parameterName);
  initialize(object, expr);
  return Pointer{object};
}

Value Interpreter::evaluateInContext(const Expr& expr) {
  const auto operand = [&](std::size_t index) -> const Expr& { return *expr.operands[index]; };
  switch (expr.kind) {
    case Expr::Kind::Number:
      return Poly(expr.number);
    case Expr::Kind::Text:
      return Pointer{machine_.places.root(keyOf(&expr), {.storage = Storage::Static,
                                                         .type = expr.type,
                                                         .isReadOnly = true,
                                                         .location = expr.location,
                                                         .text = expr.text})};
    case Expr::Kind::Zero:
      return expr.type->kind == Type::Kind::Pointer ? Value(Pointer{}) : Value(Poly(0));
    case Expr::Kind::Function:
      return machine_.pointerTo(*expr.function);
    case Expr::Kind::Variable:
      return Pointer{placeOf(*expr.variable)};
    case Expr::Kind::This:
      return frame_->self == PlaceId::None ? unknownOf(expr) : Pointer{frame_->self};
    case Expr::Kind::Member:
      return evaluateMember(expr);
    case Expr::Kind::Load:
      return read(address(operand(0)), operand(0).type);
    case Expr::Kind::Decay: {
      const Pointer array = address(operand(0));
      return array.source ? array : Pointer{memory_.objectAt(array, operand(0).type)};
    }
    case Expr::Kind::Alias:
      return evaluate(operand(0));
    case Expr::Kind::Convert:
      return convert(evaluate(operand(0)), *operand(0).type, *expr.type);
    case Expr::Kind::Binary: {
      const Value left = evaluate(operand(0));
      return combine(expr.op, left, *operand(0).type, evaluate(operand(1)), *operand(1).type);
    }
    case Expr::Kind::Assign: {
      Value value = evaluate(operand(1));
      Pointer target = address(operand(0));
      // A library's field was read through a model, so the object that it belongs to is what changes.
      if (operand(0).kind == Expr::Kind::Member && operand(0).function) evaluateUnknown(operand(0));
      write(target, operand(0).type, std::move(value));
      return target;
    }
    case Expr::Kind::Update: {
      const Value change = evaluate(operand(1));
      const Pointer target = address(operand(0));
      const Value old = read(target, operand(0).type);
      const Type& type = *operand(0).type;
      const Value result = combine(expr.op, old, type, change, *operand(1).type);
      write(target, &type, std::holds_alternative<Pointer>(result) ? result : convert(result, *operand(1).type, type));
      return expr.number == 1 ? old : target;
    }
    case Expr::Kind::Conditional:
      return evaluate(operand(decide(operand(0)) ? 1 : 2));
    case Expr::Kind::Comma:
      evaluate(operand(0));
      return evaluate(operand(1));
    case Expr::Kind::Call:
      return evaluateCall(expr, PlaceId::None);
    case Expr::Kind::Temporary: {
      const PlaceId object =
          expr.number == 0 ? temporary(expr.type) : memory_.create({.storage = Storage::Local, .type = expr.type});
      if (expr.number == 1) frame_->scopes.back().insert(object);
      initialize(object, operand(0));
      return Pointer{object};
    }
    case Expr::Kind::New:
      return evaluateNew(expr);
    case Expr::Kind::Delete:
      machine_.release(address(operand(0)), expr.number == 1 ? Allocator::NewArray : Allocator::New);
      return Unknown{};
    case Expr::Kind::Throw:
      for (const Expr* thrown : expr.operands) evaluate(*thrown);
      machine_.state.hasEnded = true;
      return Unknown{};
    case Expr::Kind::Aggregate:
    case Expr::Kind::List:
    case Expr::Kind::Unknown:
      break;
  }
  return evaluateUnknown(expr);
}

}  // namespace tensor_tidy
