// Budgets, paths and function frames.
#include "checker/analysis/interpreter.h"

#include <llvm/Support/SaveAndRestore.h>

#include "checker/analysis/merge.h"

namespace tensor_tidy {
namespace {

// Work is counted in expressions evaluated and cells changed, so a result never depends on the machine.
constexpr std::size_t kBaseBudget = 150'000;
constexpr std::size_t kBudgetPerExpression = 60;
/// Past its budget a run follows no more calls and keeps one path in a loop, so its cost is linear. Past this many
/// budgets it gives up.
constexpr std::size_t kBudgetsUntilGivingUp = 10;
/// No one call may use up the caller's budget.
constexpr std::size_t kBudgetPerCall = 50'000;
constexpr std::size_t kBudgetPerStatement = 4'000;
constexpr std::size_t kMaxPaths = 8;
/// Comparing paths takes longer as they drift apart, so a very long function must come down to one at last.
constexpr std::size_t kBudgetForOutermostPaths = 4 * kBaseBudget;
constexpr std::size_t kMaxRunsPerStatement = 24;
constexpr std::size_t kVariablesAlwaysDestroyed = 64;
constexpr std::size_t kMaxConstructorsTried = 3;

}  // namespace

Interpreter::Interpreter(Machine& machine, UnitFacts& unit)
    : machine_(machine), memory_(machine.memory), solver_(machine.solver), unit_(unit) {
  memory_.beforeDestroy = [this](PlaceId place) {
    if (const Cell* cell = memory_.find(place); cell && cell->freedByDeleter != 0) machine_.emit(Destruction{place});
    runDestructor(place);
  };
}

bool Interpreter::isOverBudget() const { return work() > budget_ || (frames_.size() > 1 && work() > callBudget_); }

bool Interpreter::isExhausted() const { return work() > limit_ || machine_.places.size() > Cells::capacity() / 2; }

ReasonId Interpreter::budgetReason() {
  return machine_.symbols.reasons.add({Reason::Kind::Budget, {}, memory_.location});
}

void Interpreter::topUpBudget(const Stmt& stmt) {
  if (frames_.size() > 1 || work() + kBudgetPerStatement <= budget_ || !toppedUp_.insert(&stmt).second) return;
  limit_ += work() + kBudgetPerStatement - budget_;
  budget_ = work() + kBudgetPerStatement;
}

std::size_t Interpreter::pathLimit() const {
  // One dear loop or call must not cost the entry function the paths that its later statements need.
  const bool isOutermost = frames_.size() == 1 && loopDepth_ == 0;
  return isOverBudget() && !(isOutermost && work() < kBudgetForOutermostPaths) ? 1 : kMaxPaths;
}

void Interpreter::merge(States& states, Key context, std::size_t limit) {
  mergePaths(machine_, states, std::min(limit, pathLimit()), keyOf(context, 'm'));
}

Interpreter::Branches Interpreter::fork(States states, Key context, llvm::function_ref<bool()> action) {
  Branches branches;
  if (isExhausted()) {
    drop(states, budgetReason(), /*mayGoBack=*/true);
    return branches;
  }
  const llvm::SaveAndRestore outerContext(machine_.context, context);
  const llvm::SaveAndRestore outerKeys(machine_.keys);
  const llvm::SaveAndRestore outerReason(machine_.symbols.reasons.current);
  const llvm::SaveAndRestore outerDecisions(machine_.decisions);
  const llvm::SaveAndRestore outerTemporaries(temporaries_, std::vector<PlaceId>());
  const Location location = memory_.location;
  const llvm::SaveAndRestore outerLocation(memory_.location);
  for (State& queued : states) {
    const State start = std::move(queued);
    Decisions decisions;
    machine_.decisions = &decisions;
    // Runs that throw do not count, or an assertion could hide the code after it.
    std::size_t finished = 0;
    do {
      if (finished == kMaxRunsPerStatement || isExhausted()) {
        memory_.location = location;
        drop({start}, budgetReason(), /*mayGoBack=*/false);
        break;
      }
      machine_.state = start;
      machine_.keys = KeySource(context);
      machine_.symbols.reasons.current = ReasonId::Outside;
      memory_.location = location;
      const bool taken = action();
      while (!temporaries_.empty()) {
        const PlaceId place = temporaries_.back();
        temporaries_.pop_back();
        memory_.location = memory_[place].location;
        memory_.destroy(place, Death::Cause::TemporaryEnd);
      }
      if (machine_.state.hasEnded) continue;
      machine_.journal.arrive();
      (taken ? branches.taken : branches.skipped).push_back(std::move(machine_.state));
      ++finished;
    } while (decisions.advance());
  }
  memory_.location = location;
  const std::size_t unmerged = std::min(states.size(), pathLimit() + 1);
  if (branches.taken.size() > unmerged) merge(branches.taken, keyOf(context, true));
  if (branches.skipped.size() > unmerged) merge(branches.skipped, keyOf(context, false));
  return branches;
}

States Interpreter::step(States states, Key context, llvm::function_ref<void()> action) {
  const auto always = [&] {
    action();
    return true;
  };
  return fork(std::move(states), context, always).taken;
}

std::vector<PlaceId> Interpreter::borrowersThatOutliveFrame() {
  const auto isLocal = [&](PlaceId root) {
    return root != frame_->result &&
           llvm::any_of(frame_->scopes, [&](const Scope& scope) { return scope.contains(root); });
  };
  for (; frame_->borrowersSeen < memory_.borrowers.size(); ++frame_->borrowersSeen) {
    const PlaceId holder = memory_.borrowers[frame_->borrowersSeen];
    const Place& root = memory_[memory_[holder].root];
    const bool isShortLived = frames_.size() == 1 && root.storage <= Storage::Temporary && root.root != frame_->result;
    if (!isShortLived) frame_->borrowers.insert(holder);
  }
  std::vector<PlaceId> holders;
  for (const PlaceId holder : frame_->borrowers) {
    const Cell* cell = memory_.find(holder);
    const PlaceId anchor = cell && borrows(cell->value) ? memory_.anchorOf(holder) : PlaceId::None;
    if (anchor != PlaceId::None && !isLocal(anchor)) holders.push_back(holder);
  }
  return holders;
}

void Interpreter::leaveFunction(Location location, const Expr* returned) {
  memory_.location = location;
  std::size_t variables = 0;
  for (const Scope& scope : frame_->scopes) variables += scope.size();
  // Nothing runs after the first function, so each of its many returns need not destroy each of its many variables.
  if (frames_.size() == 1 && variables > kVariablesAlwaysDestroyed && borrowersThatOutliveFrame().empty()) return;
  for (const Scope& scope : llvm::reverse(frame_->scopes)) {
    for (const PlaceId place : llvm::reverse(scope)) {
      if (memory_.find(place)) memory_.destroy(place, Death::Cause::Return);
    }
  }
  const PlaceId resultAnchor = frame_->result == PlaceId::None ? PlaceId::None : memory_.anchorOf(frame_->result);
  for (const PlaceId holder : borrowersThatOutliveFrame()) {
    memory_.location = location;
    machine_.emit(Escape{memory_.peek(holder), holder, memory_.anchorOf(holder) == resultAnchor, returned});
  }
  if (frames_.size() == 1) machine_.loseOpenLoans();
}

States Interpreter::runBody(Frame& frame, const Body& body, State state) {
  const llvm::SaveAndRestore outerFrame(frame_, &frame);
  const llvm::SaveAndRestore outerKey(memory_.frame, frame.key);
  const llvm::SaveAndRestore outerStatement(machine_.statement);
  const llvm::SaveAndRestore outerFunction(machine_.function, frame.function);
  frames_.push_back(&frame);
  frame.borrowersSeen = memory_.borrowers.size();
  if (frames_.size() == 2) callBudget_ = work() + kBudgetPerCall;
  States states;
  states.push_back(std::move(state));
  states = execute(*body.statement, std::move(states), frame.key).next;
  states = step(std::move(states), keyOf(frame.key, 'e'), [&] { leaveFunction(body.statement->range.end, nullptr); });
  llvm::append_range(frame.returns, std::move(states));
  memory_.location = body.statement->range.end;
  if (frames_.size() > 1) merge(frame.returns, frame.key);
  frames_.pop_back();
  return std::move(frame.returns);
}

Argument Interpreter::unknownArgument(const Variable& parameter) {
  const ReasonId reason =
      machine_.symbols.reasons.add({Reason::Kind::Parameter, parameter.name, parameter.location, {keyOf(&parameter)}});
  const Unknown identity{keyOf(&parameter), reason, true, true,
                         parameter.type->isAddress() && parameter.type->targetIsConst};
  const bool isShared = parameter.type->kind == Type::Kind::Reference;
  if (!parameter.type->isObject() && !isShared) {
    const Value value = memory_.shaped(identity, parameter.type);
    if (const auto* number = std::get_if<Poly>(&value)) {
      machine_.symbols.name(*number, parameter.name);
      machine_.symbols.markInput(*number);
    }
    return {value, parameter.type};
  }
  const PlaceId place = memory_.create({.storage = isShared ? Storage::Caller : Storage::Local,
                                        .type = parameter.type->bare(),
                                        .name = parameter.name,
                                        .location = parameter.location,
                                        .initial = identity});
  return {Pointer{place}, parameter.type->bare(), true, !isShared};
}

/// Only the fields that nothing else changes keep what a constructor gave them.
States Interpreter::statesAfterConstruction(PlaceId object, const Type& type) {
  const auto isSettled = [&](const Field& field) { return field.isSettled; };
  States built;
  if (llvm::none_of(type.fields, isSettled)) return built;
  std::vector<const Function*> constructors = type.constructors();
  if (llvm::all_of(constructors, std::mem_fn(&Function::isDefaulted))) {
    const llvm::SaveAndRestore self(frame_->self, object);
    return step(States(1), keyOf(&type), [&] {
      for (const Field& field : type.fields) {
        if (field.initializer) initialize(memory_.field(object, field.name, field.type), *field.initializer);
      }
    });
  }
  const auto hasNoBody = [&](const Function* constructor) { return !constructor->body; };
  if (constructors.size() > kMaxConstructorsTried || llvm::any_of(constructors, hasNoBody)) return built;
  for (const Function* constructor : constructors) {
    const auto build = [&] {
      std::vector<Release> ignored;
      const llvm::SaveAndRestore muted(machine_.releases, &ignored);
      std::vector<Argument> arguments;
      arguments.reserve(constructor->body->parameters.size());
      for (const Variable* parameter : constructor->body->parameters) {
        arguments.push_back(unknownArgument(*parameter));
      }
      callMethod(*constructor, object, arguments, PlaceId::None);
    };
    llvm::append_range(built, step(States(1), keyOf(constructor), build));
  }
  std::vector<PlaceId> unsettled;
  for (const Field& field : type.fields) {
    const PlaceId place = memory_.field(object, field.name, field.type);
    // A flag that construction may set either way can say which way the settled fields went.
    const auto differs = [&](const State& state) {
      const Value value = memory_.valueIn(state, place);
      return value != memory_.valueIn(built[0], place) || (value != Value(Poly(0)) && value != Value(Poly(1)));
    };
    const bool isFlag = field.type->isBool();
    if (!isSettled(field) && !(isFlag && llvm::any_of(built, differs))) unsettled.push_back(place);
  }
  built = step(std::move(built), keyOf(&type, 'f'), [&] {
    for (const PlaceId place : unsettled) {
      machine_.symbols.reasons.current = memory_[place].initial.reason;
      memory_.forget(place);
    }
  });
  merge(built, keyOf(&type), kMaxConstructorsTried);
  return built;
}

bool Interpreter::analyse(const Function& function) {
  const Body& body = *function.body;
  budget_ = kBaseBudget + kBudgetPerExpression * body.size;
  limit_ = budget_ * kBudgetsUntilGivingUp;
  Frame outside{.function = &function};
  outside.scopes.emplace_back();
  frame_ = &outside;

  Frame frame{.function = &function, .key = keyOf(&function)};
  frame.scopes.emplace_back();
  States starts;
  if (function.owner) {
    const ReasonId reason = machine_.symbols.reasons.add({Reason::Kind::Object, {}, function.location, {kWholeObject}});
    frame.self = machine_.places.root(frame.key, {.storage = Storage::Caller,
                                                  .type = function.owner,
                                                  .initial = {frame.key, reason, true, false, function.isConst}});
    // A constructor's paths are kept only for a caller.
    frames_.push_back(&outside);
    if (function.kind == Function::Kind::Method) starts = statesAfterConstruction(frame.self, *function.owner);
    frames_.pop_back();
    memory_.borrowers.clear();
  }
  if (starts.empty()) starts.emplace_back();
  starts = step(std::move(starts), keyOf(frame.key, 'a'), [&] {
    Call call(machine_, *this, function);
    for (const Variable* parameter : body.parameters) {
      call.arguments.push_back(unknownArgument(*parameter));
      const bool isBuilt = parameter->type->isObject();
      const PlaceId place = isBuilt ? call.place(call.size() - 1) : bind(*parameter, call, call.size() - 1);
      frame.variables[parameter] = place;
      frame.scopes.back().insert(place);
    }
    frame.result = memory_.create({.storage = Storage::Temporary, .type = function.result});
  });
  for (State& start : starts) runBody(frame, body, std::move(start));
  frame_ = nullptr;
  return !isExhausted();
}

}  // namespace tensor_tidy
