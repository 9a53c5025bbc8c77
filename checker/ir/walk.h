// Visits the nodes of a function's body.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include "checker/ir/program.h"

namespace tensor_tidy {

/// An expression, and what holds it: another expression, or else the statement itself.
struct Mention {
  const Expr* expr = nullptr;
  const Mention* parent = nullptr;
  const Stmt* statement = nullptr;

  /// The nearest expression above that does something with the value, or null. `operand` becomes its position there.
  const Mention* consumer(std::size_t& operand) const;
};

/// Outer nodes come before inner ones, in the order of the source.
void forEachStmt(const Stmt& root, llvm::function_ref<void(const Stmt&)> visit);
void forEachExpr(const Stmt& root, llvm::function_ref<void(const Mention&)> visit);
bool anyExpr(const Stmt& root, llvm::function_ref<bool(const Expr&)> matches);
/// Only in the statement's own expression, and not in its children.
bool anyExpr(const Expr* root, llvm::function_ref<bool(const Expr&)> matches);

}  // namespace tensor_tidy
