#include "checker/checks/callers.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

#include "checker/ir/walk.h"

namespace tensor_tidy {
namespace {

using Functions = llvm::DenseSet<const Function*>;

/// A library may call a constructor, an operator, a virtual method, or a method of a class that derives from its own.
bool isOnlyCalledByName(const Function& function) {
  const Type* owner = function.owner;
  if (owner && owner->isClosure) return true;
  const bool isPlain = function.kind == Function::Kind::Free ||
                       (function.kind == Function::Kind::Method && !function.isVirtual && owner->bases.empty());
  return isPlain && function.hasOnlyLocalCallers && !function.name.starts_with("operator");
}

/// Whether the closure goes anywhere but into its own call, or into a variable.
bool escapes(const Mention& closure) {
  std::size_t operand = 0;
  const Mention* consumer = closure.consumer(operand);
  if (!consumer) return closure.statement->kind != Stmt::Kind::Declare;
  const Expr& use = *consumer->expr;
  // A closure that is captured by reference is loaded from the other one's field.
  if (use.kind == Expr::Kind::Load) return escapes(*consumer);
  return !use.function || use.function->owner != closure.expr->type->bare() || use.function->name != "operator()" ||
         operand != 0;
}

/// Those with a call that the unit does not show, or with none at all.
Functions findOpen(const Program& program) {
  Functions open;
  llvm::DenseMap<const Function*, int> callsOutsideBodies;
  bool hasBrokenCode = false;
  for (const Expr& expr : program.expressions) {
    hasBrokenCode |= expr.isBroken;
    if (expr.kind == Expr::Kind::Function) open.insert(expr.function);
    if (expr.kind == Expr::Kind::Call && expr.function) ++callsOutsideBodies[expr.function];
  }
  Functions called;
  for (const Function* function : program.definitions) {
    forEachExpr(*function->body->statement, [&](const Mention& mention) {
      const Expr& expr = *mention.expr;
      if (expr.kind == Expr::Kind::Call && expr.function) --callsOutsideBodies[expr.function];
      if (expr.kind == Expr::Kind::Call && expr.function != function) called.insert(expr.function);
      if (expr.type->bare()->isClosure && escapes(mention)) open.insert_range(expr.type->bare()->methods);
    });
  }
  for (const Function* function : program.definitions) {
    const bool isClosure = function->owner && function->owner->isClosure;
    if (!called.contains(function) || callsOutsideBodies.lookup(function) > 0 || !isOnlyCalledByName(*function) ||
        (hasBrokenCode && !isClosure))
      open.insert(function);
  }
  return open;
}

}  // namespace

llvm::DenseSet<const Function*> findEntryPoints(const Program& program, llvm::ArrayRef<Run> runs) {
  llvm::DenseMap<const Function*, const Run*> runOf;
  for (const Run& run : runs) runOf[run.entry] = &run;
  Functions entries = findOpen(program);
  std::vector<const Function*> pending(entries.begin(), entries.end());
  // All that a call which was not followed, or a path that was dropped, could have reached.
  Functions unseen;
  std::vector<const Function*> unseenPending;
  const auto addUnseen = [&](const Function* function) {
    if (function->body && unseen.insert(function).second) unseenPending.push_back(function);
  };
  while (!pending.empty() || !unseenPending.empty()) {
    if (!unseenPending.empty()) {
      const Function* function = unseenPending.back();
      unseenPending.pop_back();
      if (entries.insert(function).second) pending.push_back(function);
      llvm::for_each(function->body->callees, addUnseen);
      continue;
    }
    const Run* run = runOf.lookup(pending.back());
    pending.pop_back();
    if (!run) continue;
    if (!run->drop.empty()) addUnseen(run->entry);
    for (const Function* function : run->unfollowed) {
      if (entries.insert(function).second) pending.push_back(function);
    }
  }
  return entries;
}

}  // namespace tensor_tidy
