// Library code that calls the user's: std::function, and algorithms that take a function.
#include "checker/libraries/std/standard.h"

namespace tensor_tidy::standard {
namespace {

constexpr std::int64_t kElementsVisited = 3;

/// for_each and transform call the function on the first few elements. What it does to the rest is unknown.
bool visitElements(Call& call) {
  const bool isTransform = call.is("transform");
  if (!isIterator(call.type(0)) || call.type(0).target->size == 0) return false;
  Memory& memory = call.memory;
  const Type* element = call.type(0).target;
  const Pointer first = call.pointer(0);
  if (first.source) return false;
  const Poly count = memory.number(call.machine.applyToPointer(Operator::Subtract, call.pointer(1), element, first));
  const bool appends = isTransform && call.type(2).name == "std::back_insert_iterator";
  const Type* container = appends ? call.type(2).arguments[0] : nullptr;
  if (isTransform && (!appends || container->role != Type::Role::Sequence)) return false;
  const std::int64_t visited = std::min(count.constant().value_or(kElementsVisited - 1), kElementsVisited);
  for (std::int64_t index = 0; index < visited; ++index) {
    const Argument argument{first.plus(index * element->stride()), element, true};
    const PlaceId result =
        appends && container->target->isObject() ? memory.create({.type = container->target}) : PlaceId::None;
    const std::optional<Value> value = call.runner.invoke(call.arguments.back(), argument, result);
    if (!value) return false;
    if (!appends) continue;
    const Argument made{result == PlaceId::None ? *value : Pointer{result}, container->target, result != PlaceId::None,
                        true};
    append(call, call.pointer(2).place, *container, made);
  }
  if (count == visited) return true;
  call.machine.expose(call.place(call.size() - 1), false, false);
  if (appends) {
    Sequence grown = memory.sequence(call.pointer(2).place, container);
    memory.storeSequence(call.pointer(2).place, {grown.buffer, grown.size + count - visited, {}});
  } else {
    call.machine.expose(first.place, !call.type(0).targetIsConst, false);
  }
  return true;
}

bool callFunctionObject(Call& call) {
  call.returned = call.runner.invoke(call.object, call.arguments, call.result);
  return call.returned.has_value();
}

bool invokeFirst(Call& call) {
  call.returned = call.runner.invoke(call.arguments[0], llvm::ArrayRef(call.arguments).drop_front(), call.result);
  return call.returned.has_value();
}

bool setFunctionObject(Call& call) {
  if (call.type(0).isObject()) {
    makeOwned(call, call.self, call.type(0), call.arguments);
  } else {
    call.memory.store(call.self, call.type(0).kind == Type::Kind::Function ? call.arguments[0].value : call.value(0));
  }
  return call.isConstructor() || call.returnsSelf();
}

}  // namespace

Rows callbackRows() {
  return {
      {"std::function", "operator()", "...", callFunctionObject},
      {"std::function", "(constructor) operator=", "any", setFunctionObject},
      {"std", "invoke", "any, ...", invokeFirst},
      {"std", "back_inserter", "object", [](Call& call) { return call.returns(Pointer{call.place(0)}); }},
      {"std", "for_each", "iterator, iterator, any", visitElements},
      {"std", "transform", "iterator, iterator, any, any", visitElements},
  };
}

}  // namespace tensor_tidy::standard
