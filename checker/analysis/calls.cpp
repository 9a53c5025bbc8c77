// Calls: which function runs, and following it into the user's code.
#include <llvm/Support/SaveAndRestore.h>

#include "checker/analysis/interpreter.h"

namespace tensor_tidy {
namespace {

constexpr std::size_t kMaxCallDepth = 10;
/// A function that touches no tensor is followed only when it is this small.
constexpr std::size_t kMaxHelperSize = 400;

}  // namespace

Argument Interpreter::argumentFor(const Expr& expr) {
  const bool isAddress = expr.isLvalue || expr.type->isObject();
  return {evaluate(expr), expr.type, isAddress, expr.isMovable, expr.isConst, &expr};
}

Value Interpreter::evaluateCall(const Expr& expr, PlaceId result) {
  std::vector<Argument> arguments;
  const Function* function = expr.function;
  const bool hasObject = function && function->owner && function->kind != Function::Kind::Constructor;
  // C++17 evaluates the right side of an assignment first.
  if (hasObject && function->name == "operator=" && expr.operands.size() == 2) {
    const Argument source = argumentFor(*expr.operands[1]);
    arguments = {argumentFor(*expr.operands[0]), source};
  } else {
    for (const Expr* operand : expr.operands) arguments.push_back(argumentFor(*operand));
  }
  if (!function) {
    if (auto value = invoke(arguments[0], llvm::ArrayRef(arguments).drop_front(), result)) return *value;
    const llvm::SaveAndRestore because(machine_.symbols.reasons.current,
                                       reasonFor(Reason::Kind::Indirect, nullptr, PlaceId::None, arguments));
    for (const Argument& argument : arguments) {
      memory_.lose(argument.value);
      if (const auto* pointer = std::get_if<Pointer>(&argument.value))
        machine_.expose(pointer->place, !argument.isConst, true);
    }
    havocShared();
    if (result != PlaceId::None) memory_.forget(result);
    return result == PlaceId::None ? unknownOf(expr) : Unknown{};
  }

  PlaceId self = function->kind == Function::Kind::Constructor ? result : PlaceId::None;
  Argument object;
  if (hasObject) {
    object = arguments.front();
    arguments.erase(arguments.begin());
    const Type* type = object.type->kind == Type::Kind::Pointer ? object.type->target : object.type;
    const Pointer pointer = memory_.pointer(object.value, type);
    touch(pointer, type, false);
    self = memory_.objectAt(pointer, type);
    object.type = type;
    const Type* dynamicType = memory_[self].type;
    if (expr.isVirtual && dynamicType && dynamicType->isUser && dynamicType != function->owner) {
      if (const Function* overrider = dynamicType->overriderOf(*function)) function = overrider;
    }
  }
  Call call(machine_, *this, *function);
  call.expr = &expr;
  call.self = self;
  call.object = std::move(object);
  call.arguments = std::move(arguments);
  call.result = result;
  // An object from outside may be of a derived class that does something else.
  const Body* body = expr.isVirtual ? function->body : nullptr;
  const bool isHook = function->isOverridden || (body && body->size == 0);
  if (expr.isVirtual && function->isUser && memory_[self].predatesPaths() && (self != frame_->self || isHook)) {
    return summarise(call, Reason::Kind::Indirect);
  }
  // A class in another unit may override it.
  if (expr.isVirtual && body && memory_[self].predatesPaths())
    blur(machine_.state, machine_.symbols.reasons.add({Reason::Kind::Indirect, function->name, memory_.location}));
  return dispatch(call);
}

Value Interpreter::dispatch(Call& call) {
  const Function& function = call.function;
  if (const Reason::Kind obstacle = obstacleTo(function); obstacle != Reason::Kind::None)
    return summarise(call, obstacle);
  if (!machine_.state.hasEnded) follow(call, *function.body);
  machine_.state.hasEnded |= function.neverReturns;
  return call.returned.value_or(call.result == PlaceId::None ? memory_.shaped(memory_.unknown(), function.result)
                                                             : Unknown{});
}

void Interpreter::transferObject(Call& call) {
  const Type* type = call.function.owner;
  const PlaceId source = call.place(0);
  if (call.function.transfer == Function::Transfer::Move) {
    memory_.move(call.self, source, type);
  } else {
    memory_.copy(call.self, source, type);
  }
  for (PlaceId part = call.self; part != PlaceId::None && !call.isConstructor(); part = memory_[part].parent) {
    if (!memory_[part].offset) continue;
    machine_.keep(part);
    memory_.noteWrite({memory_[part].parent, *memory_[part].offset});
  }
  call.returnsSelf();
}

Reason::Kind Interpreter::obstacleTo(const Function& function) const {
  if (!function.body) return function.isUser ? Reason::Kind::NoBody : Reason::Kind::Library;
  if (llvm::any_of(frames_, [&](const Frame* frame) { return frame->function == &function; }))
    return Reason::Kind::Recursion;
  const bool isAffordable = !isOverBudget() && !function.body->isTooDeep && frames_.size() < kMaxCallDepth &&
                            (function.body->size <= kMaxHelperSize || unit_.relevant.contains(&function));
  return isAffordable ? Reason::Kind::None : Reason::Kind::Budget;
}

PlaceId Interpreter::bind(const Variable& parameter, Call& call, std::size_t index) {
  const Type& type = *parameter.type;
  const bool isGiven = index < call.size();
  if (isGiven && type.isObject() && call.expr) return call.place(index);
  const PlaceId place = memory_.create(
      {.storage = Storage::Local, .type = &type, .name = parameter.name, .location = parameter.location});
  if (!isGiven) return place;
  const Argument& argument = call.arguments[index];
  const Type& wanted = *type.bare();
  if (type.kind == Type::Kind::Reference) {
    // Forwarded arguments come as they were written, so one may still need converting.
    const bool needsConversion = !call.expr && wanted.kind == Type::Kind::Record && !argument.type->as(wanted.name);
    const PlaceId referent = needsConversion ? temporary(&wanted) : PlaceId::None;
    if (needsConversion) construct(referent, wanted, argument);
    memory_.store(place, needsConversion      ? Pointer{referent}
                         : argument.isAddress ? memory_.pointer(argument.value, &wanted)
                                              : Pointer{call.place(index)});
  } else if (type.isObject()) {
    construct(place, type, argument);
  } else {
    memory_.store(place, type.kind == Type::Kind::Pointer ? call.pointer(index) : call.value(index));
  }
  return place;
}

void Interpreter::follow(Call& call, const Body& body) {
  const Function& function = call.function;
  Frame frame{.function = &function, .key = machine_.keys.next(), .self = call.self, .result = call.result};
  frame.scopes.emplace_back();
  for (const auto [index, parameter] : llvm::enumerate(body.parameters)) {
    const PlaceId place = bind(*parameter, call, index);
    frame.variables[parameter] = place;
    frame.scopes.back().insert(place);
  }
  const bool returnsValue = call.result == PlaceId::None;
  if (returnsValue) frame.result = temporary(function.result);
  if (call.isConstructor()) frame.result = PlaceId::None;

  State before = machine_.state;
  const Location site = memory_.location;
  const State* outcome = machine_.decisions->chooseOutcome([&] {
    const llvm::SaveAndRestore calls(machine_.currentCalls, machine_.addCall(machine_.currentCalls, site, function));
    return runBody(frame, body, before);
  });
  memory_.location = site;
  if (outcome) {
    machine_.state = *outcome;
  } else {
    machine_.state = std::move(before);
    machine_.state.hasEnded = true;
  }
  if (returnsValue && frame.result != PlaceId::None) call.returned = memory_.load(frame.result);
}

void Interpreter::runDestructor(PlaceId object) {
  const Type* type = memory_[object].type;
  if (type && type->endsProgram) machine_.state.hasEnded = true;
  if (!type || !type->isUser || type->kind != Type::Kind::Record || !frame_) return;
  const Function* destructor = type->destructor();
  if (!destructor || destructor->isDefaulted || (destructor->body && destructor->body->size == 0)) return;
  if (obstacleTo(*destructor) == Reason::Kind::None) {
    callMethod(*destructor, object, {}, PlaceId::None);
    return;
  }
  // It may free what the object points at, and hand on what it holds.
  const llvm::SaveAndRestore because(machine_.symbols.reasons.current,
                                     reasonFor(obstacleTo(*destructor), destructor, object, {}));
  for (const PlaceId part : memory_.partsOf(object)) {
    const Value held = memory_.peek(part);
    memory_.lose(held);
    const auto* pointer = std::get_if<Pointer>(&held);
    if (pointer && !pointer->owns && memory_[pointer->place].allocator != Allocator::Container &&
        memory_[pointer->place].storage == Storage::Heap)
      memory_.abandon(pointer->place);
  }
}

}  // namespace tensor_tidy
