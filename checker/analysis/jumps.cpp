// Ways out of the middle of a block: goto and exceptions. And what becomes of a path that cannot be followed.
#include <llvm/Support/SaveAndRestore.h>

#include "checker/analysis/interpreter.h"
#include "checker/ir/walk.h"

namespace tensor_tidy {
namespace {

bool isCall(const Expr& expr) {
  return expr.kind == Expr::Kind::Call || expr.kind == Expr::Kind::Throw || expr.isBroken;
}

/// Whether a path through the handler can matter: it goes on after it, or it looks at what the `try` left.
bool isObservable(const Stmt* handler) {
  const Stmt* last = handler->children.empty() ? nullptr : handler->children.back();
  const Expr* value = last && last->kind == Stmt::Kind::Evaluate ? last->value : nullptr;
  const bool leaves =
      (last && last->kind == Stmt::Kind::Return) ||
      (value && (value->kind == Expr::Kind::Throw || (value->function && value->function->neverReturns)));
  return !leaves || anyExpr(*handler, [](const Expr& expr) {
    const Type* type = expr.type->bare();
    return expr.kind == Expr::Kind::This || (expr.variable && !expr.variable->isStatic && !type->as("std::exception") &&
                                             (type->isObject() || type->isAddress()));
  });
}

}  // namespace

void Interpreter::blur(llvm::MutableArrayRef<State> states, ReasonId reason) {
  for (State& state : states) state.imprecision = join(state.imprecision, reason);
}

void Interpreter::setAside(States& states, ReasonId reason) {
  for (State& state : states) state.residual = join(state.residual, reason);
}

void Interpreter::loseOpenLoans(const States& states, ReasonId reason) {
  const llvm::SaveAndRestore outer(machine_.state);
  const llvm::SaveAndRestore because(machine_.symbols.reasons.current, reason);
  for (const State& state : states) {
    machine_.state = state;
    machine_.loseOpenLoans();
  }
}

void Interpreter::drop(const States& states, ReasonId reason, bool mayGoBack) {
  if (states.empty() || machine_.releases) return;
  loseOpenLoans(states, reason);
  machine_.journal.noteDrop(reason, mayGoBack ? 0 : loopDepth_ > 0 ? visitsBeforeLoops_ : SIZE_MAX);
}

States Interpreter::leaveScopes(States states, std::size_t depth, Location where, Key context) {
  if (frame_->scopes.size() == depth) return states;
  return step(std::move(states), context, [&] {
    for (const Scope& scope : llvm::reverse(llvm::drop_begin(frame_->scopes, depth))) destroyScope(scope, where);
  });
}

void Interpreter::expectLabels(llvm::ArrayRef<const Stmt*> statements) {
  for (const Stmt* stmt : statements) {
    if (stmt->kind == Stmt::Kind::Label) frame_->pending.labels[stmt->label] = {frame_->scopes.size(), {}};
  }
}

void Interpreter::executeGoto(const Stmt& stmt, States states, Key context) {
  const auto target = frame_->pending.labels.find(stmt.label);
  // It leads back, or into a block.
  if (target == frame_->pending.labels.end())
    return drop(states, machine_.symbols.reasons.add({Reason::Kind::Jump, {}, stmt.range.begin}), true);
  States arriving = leaveScopes(std::move(states), target->second.depth, stmt.range.begin, context);
  appendTo(target->second.states, std::move(arriving));
  merge(target->second.states, context);
}

States Interpreter::executeLabel(const Stmt& stmt, States states, Key context) {
  if (auto target = frame_->pending.labels.extract(stmt.label)) appendTo(states, std::move(target.mapped().states));
  merge(states, context);
  return states;
}

/// A statement is taken to throw before it changes anything, as the standard library promises of most calls.
void Interpreter::mayThrow(const Stmt& stmt, const States& states, Key context) {
  if (frame_->pending.handlers.empty() || !frame_->pending.handlers.back() || !anyExpr(stmt.value, isCall)) return;
  const Target& handler = *frame_->pending.handlers.back();
  States thrown = leaveScopes(states, handler.depth, stmt.range.begin, keyOf(context, 't'));
  const ReasonId reason = machine_.symbols.reasons.add({Reason::Kind::Exception, {}, machine_.trying->range.begin});
  const auto mayChangeMuch = [](const Expr& expr) {
    return expr.isBroken ||
           (expr.kind == Expr::Kind::Call && (!expr.function || expr.function->isUser) && !expr.operands.empty());
  };
  if (anyExpr(stmt.value, mayChangeMuch)) blur(thrown, reason);
  // The `try` shows that something in it throws. A function of the user's with no body is the likely one.
  const auto isMeantToThrow = [](const Expr& expr) {
    const Function* callee = expr.function;
    return expr.kind == Expr::Kind::Throw ||
           (callee && callee->isUser && !callee->body && !callee->isDefaulted && !callee->neverThrows);
  };
  if (!anyExpr(stmt.value, isMeantToThrow)) setAside(thrown, reason);
  States& waiting = frame_->pending.handlers.back()->states;
  appendTo(waiting, std::move(thrown));
  merge(waiting, keyOf(context, 't'));
}

/// EXPECT_THROW and its like, a handler that does not even report the exception, or another conversion to fall back on.
bool Interpreter::expectsThrow(const Stmt& attempt) const {
  const auto handlers = llvm::drop_begin(attempt.children);
  if (attempt.isFromMacro || llvm::any_of(handlers, [](const Stmt* handler) { return !anyExpr(*handler, isCall); }))
    return true;
  const auto converts = [&](const Expr& expr) {
    return expr.function && unit_.siteOf(*expr.function) == SiteKind::Conversion;
  };
  if (llvm::any_of(handlers, [&](const Stmt* handler) { return anyExpr(*handler, converts); })) return true;
  // `try { return v.toTensor(); } catch (...) { log(); } return v.toTuple();`
  const std::vector<const Stmt*>& tried = attempt.children[0]->children;
  if (tried.empty() || tried.back()->kind != Stmt::Kind::Return || !anyExpr(*tried.back(), converts)) return false;
  bool isPast = false;
  bool fallsBack = false;
  forEachStmt(*frame_->function->body->statement, [&](const Stmt& stmt) {
    fallsBack |= isPast && anyExpr(stmt.value, converts);
    isPast |= &stmt == attempt.children.back();
  });
  return fallsBack;
}

Interpreter::Flow Interpreter::executeTry(const Stmt& stmt, States states, Key context) {
  const auto handlers = llvm::drop_begin(stmt.children);
  const bool isExpected = expectsThrow(stmt);
  auto& open = frame_->pending.handlers;
  open.push_back(llvm::any_of(handlers, isObservable) ? std::optional(Target{frame_->scopes.size(), {}})
                                                      : std::nullopt);
  const unsigned throwsBefore = machine_.journal.expectedThrows();
  Flow flow;
  {
    const llvm::SaveAndRestore trying(machine_.trying, &stmt);
    const llvm::SaveAndRestore expects(machine_.expectsThrow, isExpected);
    flow = execute(*stmt.children[0], states, context);
  }
  const ReasonId reason = machine_.symbols.reasons.add({Reason::Kind::Exception, {}, stmt.range.begin});
  if (open.back()) {
    states = std::move(open.back()->states);
  } else {
    setAside(states, reason);
  }
  open.pop_back();
  // The exception may be of a kind that only an outer handler takes.
  if (!open.empty() && open.back()) {
    States passing = leaveScopes(states, open.back()->depth, stmt.range.end, keyOf(context, 'o'));
    setAside(passing, reason);
    appendTo(open.back()->states, std::move(passing));
  }
  for (State& state : states) state.caught = &stmt;
  if (isExpected && machine_.journal.expectedThrows() == throwsBefore)
    note(states, Outcome::Kind::Caught, context, stmt.range.begin);
  for (const Stmt* handler : handlers) {
    Flow handled = execute(*handler, states, context);
    memory_.location = stmt.range.end;
    absorb(flow, std::move(handled), keyOf(context, handler));
  }
  return flow;
}

}  // namespace tensor_tidy
