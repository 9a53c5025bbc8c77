// Runs the user's code for a library's model: constructors, callbacks and deleters.
#include <llvm/Support/SaveAndRestore.h>

#include "checker/analysis/interpreter.h"

namespace tensor_tidy {
namespace {

constexpr int kMaxConversions = 3;

/// How well an argument suits a parameter; negative when it cannot be passed.
int suitability(const Type& parameter, const Type& argument) {
  const Type& wanted = *parameter.bare();
  const auto isNumber = [](const Type& type) {
    return type.kind == Type::Kind::Integer || type.kind == Type::Kind::Float;
  };
  if (&wanted == &argument) return 4;
  if (wanted.kind == Type::Kind::Record) return argument.as(wanted.name) ? 3 : 0;
  if (isNumber(wanted) && isNumber(argument)) return wanted.kind == argument.kind ? 3 : 2;
  const bool points = argument.kind == Type::Kind::Pointer || argument.kind == Type::Kind::Array;
  return wanted.kind == Type::Kind::Pointer && points ? 2 : -1;
}

/// Null unless one constructor suits better than all others.
const Function* chooseConstructor(llvm::ArrayRef<const Function*> candidates, llvm::ArrayRef<Argument> arguments) {
  const Function* best = nullptr;
  int bestScore = -1;
  for (const Function* candidate : candidates) {
    if (arguments.size() < candidate->requiredParameters || arguments.size() > candidate->parameters.size()) continue;
    int score = 0;
    for (const auto [argument, parameter] : llvm::zip(arguments, candidate->parameters)) {
      const int fit = suitability(*parameter.type, *argument.type);
      score = fit < 0 || score < 0 ? -1 : score + fit;
    }
    if (score >= bestScore) best = score > bestScore ? candidate : nullptr;
    bestScore = std::max(score, bestScore);
  }
  return best;
}

}  // namespace

Value Interpreter::callMethod(const Function& method, PlaceId object, llvm::ArrayRef<Argument> arguments,
                              PlaceId result) {
  Call call(machine_, *this, method);
  call.self = object;
  call.object = {Pointer{object}, method.owner, true};
  call.arguments = arguments.vec();
  call.result = call.isConstructor() ? object : result;
  const bool fitsResult = call.isConstructor() || (result != PlaceId::None && memory_[result].type == method.result);
  if (!fitsResult) call.result = method.result->isObject() ? temporary(method.result) : PlaceId::None;
  Value value = dispatch(call);
  if (result != PlaceId::None && !fitsResult && call.result != PlaceId::None && memory_[result].type) {
    construct(result, *memory_[result].type, Argument{Pointer{call.result}, method.result, true, true});
  }
  return value;
}

void Interpreter::construct(PlaceId object, const Type& type, llvm::ArrayRef<Argument> arguments) {
  const llvm::SaveAndRestore depth(conversionDepth_, conversionDepth_ + 1);
  Function constructor;
  constructor.kind = Function::Kind::Constructor;
  constructor.scope = type.name;
  constructor.owner = constructor.result = &type;
  Call call(machine_, *this, constructor);
  call.self = call.result = object;
  call.arguments = arguments.vec();
  const bool isSameType = arguments.size() == 1 && (arguments[0].type == &type || !type.isObject());
  if (isSameType) {
    call.passTo(object, 0);
    return;
  }
  if (conversionDepth_ > kMaxConversions + static_cast<int>(frames_.size())) return;
  if (!type.isUser) {
    dispatch(call);
    return;
  }
  const std::vector<const Function*> candidates = type.constructors();
  if (const Function* chosen = chooseConstructor(candidates, arguments)) {
    callMethod(*chosen, object, arguments, object);
  } else if (type.fields.empty() && type.bases.size() == 1 && !arguments.empty()) {
    construct(object, *type.bases[0], arguments);
  } else {
    for (const Function* candidate : candidates) machine_.journal.noteUnfollowed(*candidate);
    call.treatAsOpaque(true);
  }
}

std::optional<Value> Interpreter::invoke(const Argument& callee, llvm::ArrayRef<Argument> arguments, PlaceId result) {
  const auto* pointer = std::get_if<Pointer>(&callee.value);
  PlaceId target = !pointer           ? PlaceId::None
                   : callee.isAddress ? memory_.objectAt(*pointer, callee.type)
                                      : pointer->place;
  // A std::function or a variable holds a pointer, which may point at another.
  for (int hop = 0; hop < kMaxConversions && target != PlaceId::None; ++hop) {
    const Place& place = memory_[target];
    const Function* function = place.function;
    if (function && function->owner && function->name != "operator()") break;
    if (!function && place.type && place.type->isUser) function = place.type->method("operator()");
    if (function) return callMethod(*function, place.function ? PlaceId::None : target, arguments, result);
    const Value held = memory_.peek(target);
    const auto* next = std::get_if<Pointer>(&held);
    target = next ? next->place : PlaceId::None;
  }
  return {};
}

void Interpreter::explore(const Argument& callee, llvm::ArrayRef<Argument> arguments) {
  const llvm::SaveAndRestore state(machine_.state);
  if (!machine_.state.hasEnded)
    step({machine_.state}, machine_.keys.next(), [&] { invoke(callee, arguments, PlaceId::None); });
}

std::optional<std::vector<Release>> Interpreter::tryDeleter(const Argument& deleter, const Argument& pointer) {
  std::vector<Release> releases;
  const llvm::SaveAndRestore tryingOut(machine_.releases, &releases);
  const llvm::SaveAndRestore state(machine_.state);
  bool isKnown = false;
  step({machine_.state}, machine_.keys.next(), [&] { isKnown = invoke(deleter, pointer, PlaceId::None).has_value(); });
  return isKnown ? std::optional(std::move(releases)) : std::nullopt;
}

}  // namespace tensor_tidy
