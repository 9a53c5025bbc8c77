#include "checker/ir/walk.h"

#include <llvm/ADT/STLExtras.h>

namespace tensor_tidy {
namespace {

void descend(const Mention& mention, llvm::function_ref<void(const Mention&)> visit) {
  visit(mention);
  for (const Expr* operand : mention.expr->operands) descend({operand, &mention, mention.statement}, visit);
}

}  // namespace

const Mention* Mention::consumer(std::size_t& operand) const {
  if (!parent) return nullptr;
  const Expr::Kind kind = parent->expr->kind;
  if (kind == Expr::Kind::Temporary || kind == Expr::Kind::Alias) return parent->consumer(operand);
  operand = static_cast<std::size_t>(llvm::find(parent->expr->operands, expr) - parent->expr->operands.begin());
  return parent;
}

void forEachStmt(const Stmt& root, llvm::function_ref<void(const Stmt&)> visit) {
  visit(root);
  for (const Stmt* child : root.children) forEachStmt(*child, visit);
}

void forEachExpr(const Stmt& root, llvm::function_ref<void(const Mention&)> visit) {
  forEachStmt(root, [&](const Stmt& stmt) {
    if (stmt.value) descend({stmt.value, nullptr, &stmt}, visit);
  });
}

bool anyExpr(const Expr* root, llvm::function_ref<bool(const Expr&)> matches) {
  return root && (matches(*root) ||
                  llvm::any_of(root->operands, [&](const Expr* operand) { return anyExpr(operand, matches); }));
}

bool anyExpr(const Stmt& root, llvm::function_ref<bool(const Expr&)> matches) {
  return anyExpr(root.value, matches) ||
         llvm::any_of(root.children, [&](const Stmt* child) { return anyExpr(*child, matches); });
}

}  // namespace tensor_tidy
