// Statements other than loops.
#include <llvm/Support/SaveAndRestore.h>

#include "checker/analysis/interpreter.h"
#include "checker/ir/walk.h"

namespace tensor_tidy {

PlaceId Interpreter::declare(const Variable& variable) {
  if (variable.isResult && frame_->result != PlaceId::None) return frame_->variables[&variable] = frame_->result;
  const PlaceId place = memory_.create({.storage = Storage::Local,
                                        .type = variable.type,
                                        .isReadOnly = variable.isConst && variable.type->element != Element::Object,
                                        .name = variable.name,
                                        .location = variable.location,
                                        .variable = &variable});
  frame_->scopes.back().insert(place);
  return frame_->variables[&variable] = place;
}

void Interpreter::absorb(Flow& flow, Flow other, Key context) {
  const auto join = [&](States& into, States& from, char way) {
    if (from.empty()) return;
    const bool isMixed = !into.empty();
    std::ranges::move(from, std::back_inserter(into));
    if (isMixed) merge(into, keyOf(context, way));
  };
  join(flow.next, other.next, 'n');
  join(flow.breaks, other.breaks, 'b');
  join(flow.continues, other.continues, 'c');
}

void Interpreter::destroyScope(const Scope& scope, Location end) {
  for (const PlaceId place : llvm::reverse(scope)) {
    memory_.location = end;
    if (memory_.find(place)) memory_.destroy(place, Death::Cause::ScopeEnd);
  }
}

void Interpreter::closeScope(Flow& flow, Location end, Key context) {
  const Scope scope = std::move(frame_->scopes.back());
  frame_->scopes.pop_back();
  if (scope.empty()) return;
  for (States* states : {&flow.next, &flow.breaks, &flow.continues}) {
    *states = step(std::move(*states), keyOf(context, '}'), [&] { destroyScope(scope, end); });
  }
}

Interpreter::Flow Interpreter::executeAll(llvm::ArrayRef<const Stmt*> statements, States states, Key context) {
  Flow flow{std::move(states)};
  expectLabels(statements);
  for (const Stmt* stmt : statements) {
    absorb(flow, execute(*stmt, std::exchange(flow.next, {}), context), keyOf(context, stmt));
  }
  return flow;
}

/// All that is left of such a statement is that what it calls may throw, or change a global.
States Interpreter::skipIdle(const Stmt& stmt, States states, Key context) {
  const Function* callee = nullptr;
  forEachExpr(stmt, [&](const Mention& mention) {
    if (mention.expr->function && mention.expr->function->isUser) callee = mention.expr->function;
  });
  if (callee || stmt.kind == Stmt::Kind::Declare) {
    states = step(std::move(states), context, [&] {
      if (stmt.kind == Stmt::Kind::Declare) declare(*stmt.variable);
      if (!callee) return;
      machine_.symbols.reasons.current = reasonFor(Reason::Kind::NoBody, callee, PlaceId::None, {});
      havocShared();
    });
  }
  forEachStmt(stmt, [&](const Stmt& part) { mayThrow(part, states, keyOf(context, &part)); });
  return states;
}

Interpreter::Flow Interpreter::executeBlock(const Stmt& stmt, States states, Key context) {
  frame_->scopes.emplace_back();
  Flow flow = executeAll(stmt.children, std::move(states), context);
  closeScope(flow, stmt.range.end, context);
  return flow;
}

void Interpreter::executeReturn(const Stmt& stmt, States states, Key context) {
  const bool isInPlace = stmt.variable && stmt.variable->isResult;
  if (stmt.value && !isInPlace)
    states = step(std::move(states), context, [&] { initialize(frame_->result, *stmt.value); });
  states = step(std::move(states), keyOf(context, 'e'), [&] { leaveFunction(stmt.range.begin, stmt.value); });
  // Nothing runs after the entry function, but a loop around this needs to know that paths leave it.
  if (frames_.size() == 1 && !states.empty()) states = States(1);
  appendTo(frame_->returns, std::move(states));
}

Interpreter::Flow Interpreter::execute(const Stmt& stmt, States states, Key context, bool followsElse) {
  if (stmt.kind == Stmt::Kind::Label) return {executeLabel(stmt, std::move(states), keyOf(context, &stmt))};
  if (states.empty()) return {};
  topUpBudget(stmt);
  context = keyOf(context, &stmt);
  machine_.statement = &stmt;
  if (!machine_.releases && !isOverBudget()) {
    for (const Frame* frame : llvm::drop_begin(frames_)) unit_.followed.insert({&stmt, frame->function});
  }
  memory_.location = stmt.range.begin;
  if (unit_.idle.contains(&stmt)) return {skipIdle(stmt, std::move(states), context)};
  mayThrow(stmt, states, context);
  switch (stmt.kind) {
    case Stmt::Kind::Block:
      return executeBlock(stmt, std::move(states), context);
    case Stmt::Kind::Evaluate:
      return {step(std::move(states), context, [&] { evaluate(*stmt.value); })};
    case Stmt::Kind::Declare:
      return {step(std::move(states), context, [&] {
        const PlaceId place = declare(*stmt.variable);
        if (stmt.value) initialize(place, *stmt.value);
        const Value value = memory_.peek(place);
        if (const auto* number = std::get_if<Poly>(&value)) machine_.symbols.name(*number, stmt.variable->name);
      })};
    case Stmt::Kind::Initialize:
      return {step(std::move(states), context, [&] {
        const bool isBase = stmt.field.name.empty();
        initialize(isBase ? frame_->self : memory_.field(frame_->self, stmt.field.name, stmt.field.type), *stmt.value);
      })};
    case Stmt::Kind::If:
      return executeIf(stmt, std::move(states), context, followsElse);
    case Stmt::Kind::Loop:
      return {executeLoop(stmt, std::move(states), context)};
    case Stmt::Kind::ForEach:
      return {executeForEach(stmt, std::move(states), context)};
    case Stmt::Kind::Switch:
      return executeSwitch(stmt, std::move(states), context);
    case Stmt::Kind::Try:
      return executeTry(stmt, std::move(states), context);
    case Stmt::Kind::Break:
      return {.breaks = std::move(states)};
    case Stmt::Kind::Continue:
      return {.continues = std::move(states)};
    case Stmt::Kind::Return:
      executeReturn(stmt, std::move(states), context);
      break;
    case Stmt::Kind::Goto:
      executeGoto(stmt, std::move(states), context);
      break;
    case Stmt::Kind::Case:
    case Stmt::Kind::Label:
      return {std::move(states)};
    case Stmt::Kind::Stop:
      drop(states, machine_.symbols.reasons.add({Reason::Kind::Jump, {}, stmt.range.begin}), /*mayGoBack=*/true);
      break;
  }
  return {};
}

}  // namespace tensor_tidy
