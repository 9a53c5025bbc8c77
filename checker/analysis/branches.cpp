// Statements that choose a way: if and switch. Each notes what its choice is evidence of.
#include <llvm/Support/SaveAndRestore.h>

#include "checker/analysis/interpreter.h"
#include "checker/ir/walk.h"

namespace tensor_tidy {
namespace {

using Kind = Outcome::Kind;

bool isEmpty(const Stmt& stmt) { return stmt.kind == Stmt::Kind::Block && stmt.children.empty(); }

/// `mode == 2`, where the type does not list the values that `mode` can have.
bool comparesPlainInteger(const Expr& test) {
  if (test.kind != Expr::Kind::Binary || test.op != Operator::Equal) return false;
  const auto isOpen = [](const Expr& part) { return part.type->enumerators || part.type->isBool(); };
  return test.operands[1]->kind == Expr::Kind::Number && !anyExpr(test.operands[0], isOpen);
}

/// `{ std::cerr << "bad size"; giveUp(2); }`: it changes nothing, and ends in a call that may not return.
bool isGuardCall(const Stmt& branch) {
  const std::vector<const Stmt*> steps = branch.kind == Stmt::Kind::Block ? branch.children : std::vector{&branch};
  const auto onlyTells = [](const Stmt* step) {
    const auto mayChange = [](const Expr& part) {
      const bool isStream = part.type->bare()->as("std::basic_ostream");
      return part.kind == Expr::Kind::Assign || part.kind == Expr::Kind::Update ||
             (part.variable && part.type->bare()->isObject() && !part.isConst && !isStream &&
              !part.variable->isStatic) ||
             (part.function && part.function->body);
    };
    return step->kind == Stmt::Kind::Evaluate && !anyExpr(step->value, mayChange);
  };
  if (steps.empty() || !llvm::all_of(steps, onlyTells)) return false;
  const Expr& last = *steps.back()->value;
  return last.isBroken || (last.function && last.function->isUser && last.function->result->kind == Type::Kind::Void);
}

/// Whether the path has just found a size in the condition to be zero, or a pointer in it to be null.
bool findsNothing(const Machine& machine, const Poly& condition) {
  bool isZero = false;
  machine.symbols.forEachWithin(condition, [&](Symbol symbol) {
    isZero |= machine.symbols[symbol].isQuantity && machine.solver.rangeOf(Poly(symbol)).high <= 0;
  });
  return isZero;
}

}  // namespace

Outcome::Kind Interpreter::kindOf(const Poly& condition) const {
  const Symbols& symbols = machine_.symbols;
  bool isInexact = false;
  symbols.forEachWithin(condition, [&](Symbol symbol) {
    const SymbolInfo& info = symbols[symbol];
    isInexact |= info.relation == Relation::None && !info.isSwept && symbols.reasons[info.reason].hidesAFact();
  });
  return isInexact ? Kind::Inexact : symbols.isFree(condition) ? Kind::Input : Kind::Opaque;
}

bool Interpreter::decide(const Expr& test) {
  const Key key = keyOf(machine_.context, &test);
  const Poly condition = solver_.resolve(truth(evaluate(test)));
  if (const std::optional<bool> known = solver_.truthOf(condition)) return *known;
  const bool isTaken = machine_.branch(condition);
  const bool isDefensive = frames_.size() > 1 && findsNothing(machine_, condition);
  machine_.state.outcomes.add({isDefensive ? Kind::DefensiveTest : kindOf(condition), key, condition, isTaken,
                               test.location != 0 ? test.location : memory_.location, machine_.context,
                               enclosingTests_});
  return isTaken;
}

void Interpreter::note(States& states, Outcome::Kind kind, Key test, Location location, std::size_t choice) {
  for (State& state : states) state.outcomes.add({kind, keyOf(test, kind), 0, choice, location});
}

Interpreter::Flow Interpreter::executeIf(const Stmt& stmt, States states, Key context, bool followsElse) {
  const Key test = keyOf(context, stmt.value);
  Branches branches = fork(std::move(states), context, [&] { return decide(*stmt.value); });
  const Stmt& otherwise = *stmt.children[1];
  const bool comparesInteger = comparesPlainInteger(*stmt.value);
  if (followsElse && comparesInteger && isEmpty(otherwise)) {
    for (State& state : branches.skipped) {
      if (state.outcomes.find(test)) state.outcomes.add({Kind::MissingElse, keyOf(test, 'e'), 0, 0, stmt.range.begin});
    }
  }
  const auto run = [&](const Stmt& branch, States entering) {
    enclosingTests_.push_back(context);
    const bool isChained = &branch == &otherwise && branch.kind == Stmt::Kind::If && comparesInteger;
    Flow flow = execute(branch, std::move(entering), context, isChained);
    enclosingTests_.pop_back();
    if (!flow.next.empty() && isGuardCall(branch))
      note(flow.next, Kind::GuardCall, keyOf(context, &branch), branch.range.end);
    return flow;
  };
  Flow flow = run(*stmt.children[0], std::move(branches.taken));
  Flow other = run(otherwise, std::move(branches.skipped));
  memory_.location = stmt.range.end;
  absorb(flow, std::move(other), context);
  return flow;
}

Interpreter::Flow Interpreter::executeSwitch(const Stmt& stmt, States states, Key context) {
  frame_->scopes.emplace_back();
  PlaceId subject = PlaceId::None;
  States unmatched = step(std::move(states), context, [&] {
    subject = memory_.create({.storage = Storage::Local, .type = stmt.value->type});
    frame_->scopes.back().insert(subject);
    initialize(subject, *stmt.value);
  });
  const auto isArm = [](const Stmt* child) {
    return child->kind == Stmt::Kind::Case && child->value && child->isFromMacro;
  };
  const bool isDispatch = llvm::count_if(stmt.children, isArm) > 1;
  llvm::DenseMap<const Stmt*, States> entering;
  const Stmt* fallback = nullptr;
  bool isOpen = false;
  for (const auto [position, label] : llvm::enumerate(stmt.children)) {
    if (label->kind != Stmt::Kind::Case) continue;
    if (!label->value) {
      fallback = label;
      continue;
    }
    Branches branches = fork(std::move(unmatched), keyOf(context, label), [&] {
      const Poly value = memory_.number(subject);
      const Poly matches = solver_.apply(Operator::Equal, value, memory_.number(evaluate(*label->value)));
      const bool isTaken = machine_.branch(matches);
      isOpen |= !value.isConstant();
      if (isTaken && !value.isConstant())
        machine_.state.outcomes.add({isDispatch ? Kind::DispatchArm : kindOf(value), context, value, position,
                                     stmt.range.begin, context, enclosingTests_});
      return isTaken;
    });
    entering[label] = std::move(branches.taken);
    unmatched = std::move(branches.skipped);
  }
  for (State& state : unmatched) {
    const Poly value = memory_.number(memory_.valueIn(state, subject));
    const bool isUnlisted =
        !fallback &&
        (stmt.coversAll || !anyExpr(stmt.value, [](const Expr& part) { return part.type->enumerators.has_value(); }));
    if (isOpen)
      state.outcomes.add({isUnlisted ? Kind::MissingElse : kindOf(value), context, value, stmt.children.size(),
                          stmt.range.begin, context, enclosingTests_});
  }
  if (stmt.coversAll && isOpen && !fallback) unmatched.clear();
  if (fallback) entering[fallback] = std::exchange(unmatched, {});

  Flow flow;
  enclosingTests_.push_back(context);
  expectLabels(stmt.children);
  for (const Stmt* child : stmt.children) {
    Flow arriving = child->kind == Stmt::Kind::Case ? Flow{std::move(entering[child])}
                                                    : execute(*child, std::exchange(flow.next, {}), context);
    absorb(flow, std::move(arriving), keyOf(context, child));
  }
  enclosingTests_.pop_back();
  memory_.location = stmt.range.end;
  absorb(flow, {std::exchange(flow.breaks, {})}, keyOf(context, 'b'));
  absorb(flow, {std::move(unmatched)}, keyOf(context, 'u'));
  closeScope(flow, stmt.range.end, context);
  return flow;
}

}  // namespace tensor_tidy
