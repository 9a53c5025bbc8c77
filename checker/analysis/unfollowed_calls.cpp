// Calls that are not followed: to a library's model, or to code of which nothing is known.
#include <llvm/Support/SaveAndRestore.h>

#include "checker/analysis/interpreter.h"

namespace tensor_tidy {
namespace {

/// Bounds the cost of a reason. The sources of the first arguments are kept.
constexpr std::size_t kMaxSources = 16;

std::optional<Key> identityOf(const Value& value) {
  if (const auto* unknown = std::get_if<Unknown>(&value)) return unknown->key;
  if (const auto* number = std::get_if<Poly>(&value)) return keyOf(*number);
  if (const auto* pointer = std::get_if<Pointer>(&value)) return keyOf(pointer->place, pointer->offset);
  if (const auto* sequence = std::get_if<Sequence>(&value)) return keyOf(sequence->buffer, sequence->size);
  const View* view = viewIn(value);
  return view ? std::optional(keyOf(view->buffer, view->keeper)) : std::nullopt;
}

class SourceList {
 public:
  explicit SourceList(const Machine& machine) : machine_(machine) {}

  void add(Key key) {
    if (keys.size() < kMaxSources && !llvm::is_contained(keys, key)) keys.push_back(key);
  }
  void addReason(ReasonId reason) {
    for (const Key key : machine_.symbols.reasons[reason].sources) add(key);
  }
  void addObject(PlaceId place) {
    if (place == PlaceId::None) return;
    const Place& root = machine_.places[machine_.places[place].root];
    if (root.text || root.function) return;
    const ReasonId own = machine_.places[place].initial.reason;
    const bool isInMember = machine_.symbols.reasons[own].kind == Reason::Kind::Member;
    if (!isInMember) add(keyOf(root.root));
    addReason(isInMember ? own : root.initial.reason);
    const Value value = machine_.memory.peek(place);
    if (const auto* unknown = std::get_if<Unknown>(&value)) addReason(unknown->reason);
    if (const auto* number = std::get_if<Poly>(&value)) addNumber(*number);
    if (const View* view = viewIn(value)) addReason(machine_.places[view->buffer].initial.reason);
  }
  void addNumber(const Poly& number) {
    if (number.isConstant()) return;
    for (const Key key : sourcesOf(machine_.symbols, number)) add(key);
  }

  llvm::SmallVector<Key, 4> keys;

 private:
  const Machine& machine_;
};

/// `const float* pixelsOf(const std::vector<float>& v [[clang::lifetimebound]])` returns a part of `v`.
std::optional<Pointer> lentBy(Call& call) {
  if (call.function.lenders.size() != 1 || !call.function.result->isAddress()) return {};
  const std::size_t index = call.function.lenders[0];
  if (index >= call.size() || !call.function.parameters[index].type->isAddress()) return {};
  PlaceId lender = call.type(index).isObject() ? call.place(index) : call.pointer(index).place;
  const Value held = call.memory.peek(lender);
  if (const auto* sequence = std::get_if<Sequence>(&held)) {
    lender = sequence->buffer;
  } else if (!std::holds_alternative<Unknown>(held) || lender == PlaceId::None) {
    return {};
  }
  return Pointer{call.memory.field(lender, "$lent" + std::to_string(call.memory.location))};
}

}  // namespace

ReasonId Interpreter::reasonFor(Reason::Kind kind, const Function* callee, PlaceId self,
                                llvm::ArrayRef<Argument> arguments) {
  SourceList sources(machine_);
  for (const Argument& argument : arguments) {
    if (const auto* number = std::get_if<Poly>(&argument.value)) sources.addNumber(*number);
  }
  // What a library's method says depends on its object alone. Nothing tells one piece of broken code from another.
  const bool hasOwnState =
      callee ? callee->isUser || (!callee->owner && arguments.size() < 2 && !callee->name.starts_with("operator"))
             : kind == Reason::Kind::Broken;
  if (hasOwnState) sources.add(keyOf(callee));
  sources.addObject(self);
  for (const Argument& argument : arguments) {
    if (const auto* pointer = std::get_if<Pointer>(&argument.value)) sources.addObject(pointer->place);
  }
  for (const Key test : llvm::reverse(enclosingTests_)) sources.add(test);
  const bool isKept = callee && (callee->kind != Function::Kind::Constructor || callee->isUser);
  const llvm::StringRef name = isKept   ? llvm::StringRef(callee->name)
                               : callee ? llvm::StringRef(callee->owner->name)
                                        : "";
  return machine_.symbols.reasons.add({kind, name, memory_.location, std::move(sources.keys)});
}

/// Asking the same thing twice in one iteration is presumed to give the same answer, so that two tests of one setting
/// agree.
std::optional<Key> Interpreter::questionAskedBy(Call& call) {
  const Function& function = call.function;
  if (function.result->kind != Type::Kind::Integer || (!function.result->isBool() && !function.isConst)) return {};
  Key key = keyOf(&function, function.isConst ? identityOf(memory_.peek(call.self)).value_or(0) : iteration_);
  for (const auto [index, parameter] : llvm::enumerate(function.parameters)) {
    if (index >= call.size() || (parameter.type->isAddress() && !parameter.type->targetIsConst)) return {};
    const std::optional<std::string> text = call.text(index);
    const std::optional<Key> argument = text ? keyOf(*text) : identityOf(call.value(index));
    if (!argument) return {};
    key = keyOf(key, *argument);
  }
  return key;
}

void Interpreter::havocShared() {
  for (const PlaceId global : globals_) {
    // One that the path has only read is a setting.
    if (!memory_.isUntouched(global) || !memory_.cell(global).parts.empty()) {
      memory_.forget(global);
    } else {
      memory_.edit(global).presumption = machine_.withKind(Reason::Kind::Presumption);
    }
  }
  for (const PlaceId variable : machine_.captured.getArrayRef().vec()) {
    if (memory_.find(variable) && !memory_.deathOf(variable)) machine_.expose(variable, true, true);
  }
}

void Interpreter::callOpaque(Call& call) {
  const Function& function = call.function;
  const std::optional<Pointer> lent = lentBy(call);
  call.treatAsOpaque(true);
  if (lent) call.returned = *lent;
  if (!function.isUser) return;
  havocShared();
  // `require(n <= 4)` may be an assertion. Not so `setVerbose(false)`, which would then never return.
  const bool takesCondition =
      !function.body && function.result->kind == Type::Kind::Void && call.size() > 0 && call.type(0).isBool();
  if (takesCondition && call.arguments[0].expr && call.arguments[0].expr->kind != Expr::Kind::Number) {
    const Poly condition = call.number(0);
    if (solver_.truthOf(condition) != true)
      machine_.state.outcomes.add(
          {Outcome::Kind::Assertion, keyOf(machine_.context, call.expr), condition, 0, memory_.location});
  }
}

void Interpreter::accountFor(Call& call) {
  const auto isJudged = [&](Location site) { return llvm::is_contained(machine_.judged, site); };
  if (unit_.siteOf(call.function) != SiteKind::None && !isJudged(memory_.location))
    machine_.emit(Unjudged{memory_.location});
  const Cell& result = memory_.cell(call.result);
  const View* view = viewIn(result.value);
  const bool isUnset = std::holds_alternative<Unknown>(result.value) && result.parts.empty();
  // A result of which nothing is known may be a view of any operand.
  const bool mayAlias = call.result != PlaceId::None && memory_[call.result].type &&
                        memory_[call.result].type->element == Element::Object &&
                        (isUnset || (view && !view->borrow && memory_[view->buffer].storage == Storage::Unknown));
  const auto lose = [&](const Value& value, PlaceId) { memory_.lose(value); };
  if (mayAlias && call.hasSelf()) machine_.forEachBorrow(call.self, lose);
  for (const auto [index, argument] : llvm::enumerate(call.arguments)) {
    const auto* pointer = std::get_if<Pointer>(&argument.value);
    if (pointer && pointer->source && !isJudged(pointer->source->site)) memory_.lose(*pointer);
    if (mayAlias && argument.type->isObject()) machine_.forEachBorrow(call.place(index), lose);
  }
  if (call.result == PlaceId::None || !isUnset || !memory_.isUntouched(call.result)) return;
  memory_.edit(call.result).value =
      call.isConstructor() ? Unknown{memory_[call.result].initial.key, memory_.reason()} : memory_.unknown();
}

Value Interpreter::summarise(Call& call, Reason::Kind kind) {
  const Function& function = call.function;
  const llvm::SaveAndRestore because(machine_.symbols.reasons.current,
                                     reasonFor(kind, &function, call.self, call.arguments));
  const llvm::SaveAndRestore judged(machine_.judged, {});
  if (function.body) machine_.journal.noteUnfollowed(function);
  const std::optional<Key> question = kind == Reason::Kind::Indirect ? std::nullopt : questionAskedBy(call);
  for (const Argument& argument : call.arguments) {
    // A library reads an element that it is given by reference. The user's code may be a kernel, on another device.
    const auto* element = std::get_if<Pointer>(&argument.value);
    const bool isRead = !function.isUser || function.transfer != Function::Transfer::None;
    if (isRead && element && argument.isAddress && !call.is("addressof")) touch(*element, argument.type, false);
  }
  const auto models = [&](LibraryModel* library) { return library->model(call); };
  if (machine_.state.hasEnded) {
    // Nothing that happens now counts.
  } else if (function.body || kind == Reason::Kind::Indirect || !llvm::any_of(unit_.libraries, models)) {
    if (function.transfer != Function::Transfer::None && (!function.isUser || function.isDefaulted)) {
      transferObject(call);
    } else if (!function.isDefaulted || call.size() > 0) {
      callOpaque(call);
    }
  }
  if (function.transfer == Function::Transfer::None) accountFor(call);
  machine_.state.hasEnded |= function.neverReturns;
  if (call.returned) return *call.returned;
  if (call.result != PlaceId::None) return Unknown{};
  // What a method hands out usually belongs to its object.
  const Key key = question.value_or(machine_.keys.next());
  Unknown identity = call.hasSelf() ? memory_[call.self].initial.part(key) : Unknown{key};
  identity.reason = memory_.reason();
  if (question && !function.isConst && machine_.symbols.has(identity.key) &&
      machine_.state.constraints.narrows(machine_.symbols.get(identity))) {
    blur(machine_.state, machine_.withKind(Reason::Kind::Presumption));
  }
  return memory_.shaped(identity, function.result);
}

}  // namespace tensor_tidy
