#include "checker/analysis/slice.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

#include "checker/ir/walk.h"

namespace tensor_tidy {
namespace {

bool holdsOnlyNumbers(const Type& type) {
  if (type.kind == Type::Kind::Array || type.role == Type::Role::Sequence)
    return type.target && holdsOnlyNumbers(*type.target);
  return type.kind == Type::Kind::Integer || type.kind == Type::Kind::Float;
}

/// Only such a variable can be read, or assigned, with no effect on memory that a view borrows.
bool isTooSmallForAnAddress(const Type& type) {
  return type.kind == Type::Kind::Float || (type.kind == Type::Kind::Integer && type.size < 8);
}

bool onlyComputes(const Function& function) {
  if (function.body || function.neverReturns) return false;
  // `giveUp()` may not return, and `require(n <= 4)` may be an assertion.
  if (function.isUser) return !function.owner && isTooSmallForAnAddress(*function.result);
  return function.owner ? holdsOnlyNumbers(*function.owner) || function.owner->name == "std::allocator"
                        : function.scope == "std" && holdsOnlyNumbers(*function.result->bare());
}

bool mayHaveEffect(const Expr& expr) {
  switch (expr.kind) {
    case Expr::Kind::Variable:
      return !holdsOnlyNumbers(*expr.variable->type);
    case Expr::Kind::Call:
      return expr.isBroken || !expr.function || !onlyComputes(*expr.function);
    case Expr::Kind::Unknown:
    case Expr::Kind::Function:
    case Expr::Kind::This:
    case Expr::Kind::Member:
    case Expr::Kind::New:
    case Expr::Kind::Delete:
    case Expr::Kind::Throw:
      return true;
    default:
      return expr.isBroken || (expr.type->kind == Type::Kind::Record && expr.type->isUser);
  }
}

bool bearsByItself(const Stmt& stmt) {
  switch (stmt.kind) {
    case Stmt::Kind::Declare:
      return !holdsOnlyNumbers(*stmt.variable->type) || stmt.variable->isResult || anyExpr(stmt.value, mayHaveEffect);
    case Stmt::Kind::Loop:
      // `for (;;)` is left only by a jump.
      return !stmt.value || stmt.value->kind == Expr::Kind::Number || anyExpr(stmt.value, mayHaveEffect);
    case Stmt::Kind::Block:
    case Stmt::Kind::Evaluate:
    case Stmt::Kind::If:
      return anyExpr(stmt.value, mayHaveEffect);
    default:
      return true;
  }
}

/// A graph of statements and variables, in which an edge says that one bears on a site if the other does.
class Slicer {
 public:
  explicit Slicer(const Program& program) {
    for (const Expr& expr : program.expressions) {
      if (expr.kind == Expr::Kind::Variable) ++mentionsOutsideBodies_[expr.variable];
    }
    for (const Function* function : program.definitions) {
      forEachStmt(*function->body->statement, [&](const Stmt& stmt) { add(stmt); });
      forEachExpr(*function->body->statement, [&](const Mention& mention) { add(mention); });
    }
    for (const auto& [variable, count] : mentionsOutsideBodies_) {
      if (count > 0) mark(variable);
    }
  }

  llvm::DenseSet<const Stmt*> idleStatements() {
    while (!pending_.empty()) {
      for (const Node next : edges_.lookup(pending_.pop_back_val())) mark(next);
    }
    llvm::erase_if(statements_, [&](const Stmt* stmt) { return bearing_.contains(stmt); });
    return {statements_.begin(), statements_.end()};
  }

 private:
  using Node = const void*;

  void mark(Node node) {
    if (bearing_.insert(node).second) pending_.push_back(node);
  }

  void add(const Stmt& stmt) {
    statements_.push_back(&stmt);
    if (bearsByItself(stmt)) mark(&stmt);
    for (const Stmt* child : stmt.children) edges_[child].push_back(&stmt);
    if (stmt.kind != Stmt::Kind::Declare) return;
    edges_[stmt.variable].push_back(&stmt);
    if (!isTooSmallForAnAddress(*stmt.variable->type)) edges_[&stmt].push_back(stmt.variable);
  }

  void add(const Mention& mention) {
    if (mention.expr->kind != Expr::Kind::Variable) return;
    const Variable* variable = mention.expr->variable;
    --mentionsOutsideBodies_[variable];
    const Expr* use = isTooSmallForAnAddress(*variable->type) && mention.parent ? mention.parent->expr : nullptr;
    const bool isOnlyRead = use && use->kind == Expr::Kind::Load;
    const bool isOnlyAssigned = use && use->kind == Expr::Kind::Assign && use->operands[0] == mention.expr &&
                                !mention.parent->parent && mention.statement->kind == Stmt::Kind::Evaluate;
    if (!isOnlyRead) edges_[variable].push_back(mention.statement);
    if (!isOnlyAssigned) edges_[mention.statement].push_back(variable);
  }

  std::vector<const Stmt*> statements_;
  llvm::DenseMap<const Variable*, int> mentionsOutsideBodies_;
  llvm::DenseMap<Node, llvm::SmallVector<Node, 2>> edges_;
  llvm::DenseSet<Node> bearing_;
  llvm::SmallVector<Node> pending_;
};

}  // namespace

llvm::DenseSet<const Stmt*> findIdleStatements(const Program& program) { return Slicer(program).idleStatements(); }

}  // namespace tensor_tidy
