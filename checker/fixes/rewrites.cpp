#include "checker/fixes/rewrites.h"

#include <llvm/ADT/STLExtras.h>

#include "checker/analysis/call.h"
#include "checker/ir/walk.h"

namespace tensor_tidy {
namespace {

/// The name of the library's method that is called on the mention; empty for any other use.
llvm::StringRef methodCalledOn(const Mention& mention) {
  std::size_t operand = 0;
  const Mention* consumer = mention.consumer(operand);
  const Function* callee = consumer ? consumer->expr->function : nullptr;
  return callee && !callee->isUser && callee->kind == Function::Kind::Method && operand == 0
             ? llvm::StringRef(callee->name)
             : "";
}

/// A contiguous copy gives the same answers.
bool isPlainQuery(const Mention& mention) {
  return llvm::is_contained(Names{"size", "sizes", "numel", "dim", "ndimension", "nbytes", "element_size", "itemsize",
                                  "dtype", "scalar_type", "device", "options", "defined"},
                            methodCalledOn(mention));
}

bool isWithinLoop(const Stmt& root, const Stmt* wanted, const Variable* variable) {
  bool isFound = false;
  forEachStmt(root, [&](const Stmt& loop) {
    if (loop.kind != Stmt::Kind::Loop && loop.kind != Stmt::Kind::ForEach) return;
    bool holdsWanted = false;
    bool declares = false;
    forEachStmt(loop, [&](const Stmt& inner) {
      holdsWanted |= &inner == wanted;
      declares |= inner.kind == Stmt::Kind::Declare && inner.variable == variable;
    });
    isFound |= holdsWanted && !declares;
  });
  return isFound;
}

/// Whether `std::vector<int64_t>` serves as the array reference did: it converts to one, and has these methods too.
bool takesAVector(const Mention& mention) {
  if (llvm::is_contained(Names{"size", "empty", "operator[]", "at", "front", "back", "begin", "end", "data"},
                         methodCalledOn(mention)))
    return true;
  std::size_t operand = 0;
  const Mention* consumer = mention.consumer(operand);
  if (!consumer) return mention.statement->kind == Stmt::Kind::ForEach;
  // An argument that is passed by value is copied first.
  const Function* callee = consumer->expr->function;
  const bool isCopy =
      callee && callee->kind == Function::Kind::Constructor && callee->transfer != Function::Transfer::None;
  const Mention* call = isCopy ? consumer->consumer(operand) : nullptr;
  const Function* taker = call ? call->expr->function : nullptr;
  return taker && taker->templateArguments.empty() && !taker->name.starts_with("operator");
}

/// A variable or a member of one, whose name can be written twice.
bool isAssignable(const Expr& operand) {
  const Expr* part = &operand;
  while (part->kind == Expr::Kind::Member || part->kind == Expr::Kind::Load) {
    if (part->kind == Expr::Kind::Load && part->operands[0]->type->targetIsConst) return false;
    part = part->operands[0];
  }
  if (part->kind == Expr::Kind::This) return !part->type->targetIsConst;
  return part->variable && !part->variable->isConst;
}

}  // namespace

std::vector<Edit> cloneResult(const Remedy& remedy) {
  const Expr& returned = *remedy.expr;
  const bool isSimple = returned.type->name == "cv::Mat" && returned.kind == Expr::Kind::Call &&
                        returned.range.begin != 0 && (returned.isExplicit || !returned.isBraced);
  return isSimple ? std::vector<Edit>{{Edit::Kind::InsertAfter, returned.range, ".clone()"}} : std::vector<Edit>();
}

/// The variable stops being a view of its base, so it must not be written, returned or handed on afterwards.
std::vector<Edit> makeVariableContiguous(const Remedy& remedy, const Function& function) {
  const Variable* variable = remedy.expr ? remedy.expr->variable : nullptr;
  const Stmt* statement = remedy.statement;
  if (!variable || variable->isStatic || !statement || !statement->isInBlock || !statement->children.empty()) return {};
  const Stmt& body = *function.body->statement;
  // A const variable is copied where it is declared, and in a loop what comes before also comes after.
  bool isAffected = variable->isConst || isWithinLoop(body, statement, variable);
  bool keepsMeaning = true;
  forEachExpr(body, [&](const Mention& mention) {
    isAffected |= mention.statement == statement;
    if (mention.expr->variable != variable) return;
    std::size_t operand = 0;
    const Mention* consumer = mention.consumer(operand);
    const bool takesPointer = mention.statement == statement && !methodCalledOn(mention).empty() &&
                              consumer->expr->type->kind == Type::Kind::Pointer;
    // A reference to it, or its address, may be used at any later time.
    const bool isAliased = mention.expr->isAddressTaken || !consumer || consumer->expr->type->isClosure;
    keepsMeaning &= isAffected ? takesPointer || isPlainQuery(mention) : !isAliased;
  });
  if (!keepsMeaning) return {};
  if (variable->isConst) {
    const Function* maker = variable->initializer ? variable->initializer->function : nullptr;
    const bool isNamedCall =
        maker && maker->kind != Function::Kind::Constructor && !maker->name.starts_with("operator");
    if (!isNamedCall || !remedy.isUnwritten) return {};
    return {{Edit::Kind::InsertAfter, variable->initializer->range, ".contiguous()"}};
  }
  return {{Edit::Kind::InsertBefore,
           {statement->range.begin, statement->range.begin},
           variable->name + " = " + variable->name + ".contiguous(); "}};
}

std::vector<Edit> ownShape(const Remedy& remedy, const Function& function) {
  const Variable& variable = *remedy.variable;
  if (variable.type->role != Type::Role::Span || !variable.type->target ||
      variable.type->target->element != Element::Int64)
    return {};
  const Expr& initializer = *variable.initializer;
  const bool isSizes = initializer.function->kind == Function::Kind::Method;
  const bool isNamedType = variable.typeRange.begin != 0;
  const bool takesOneList = initializer.function->kind == Function::Kind::Constructor &&
                            initializer.operands.size() == 1 && initializer.operands[0]->type->target;
  if (!isSizes && (!takesOneList || initializer.isExplicit || !isNamedType)) return {};
  bool keepsMeaning = true;
  forEachExpr(*function.body->statement, [&](const Mention& mention) {
    keepsMeaning &= mention.expr->variable != &variable || takesAVector(mention);
  });
  if (!keepsMeaning) return {};
  std::vector<Edit> edits;
  if (isNamedType) edits.push_back({Edit::Kind::Replace, variable.typeRange, "std::vector<int64_t>"});
  if (isSizes) edits.push_back({Edit::Kind::InsertAfter, initializer.range, ".vec()"});
  return edits;
}

std::vector<Edit> assignResult(const Remedy& remedy) {
  if (!isAssignable(*remedy.operand) || remedy.expr->type != remedy.operand->type) return {};
  return {{Edit::Kind::InsertBefore, remedy.expr->range, " = ", remedy.operand->range}};
}

}  // namespace tensor_tidy
