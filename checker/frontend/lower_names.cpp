// Mentions of variables, fields, captures and `this`.
#include "checker/frontend/lowering.h"

namespace tensor_tidy {

Expr* Lowering::lowerThis(clang::QualType type) {
  if (!current_.capturedThis) return makeImplicit(Expr::Kind::This, type, false);
  const auto& method = llvm::cast<clang::CXXMethodDecl>(*current_.function);
  Expr* capture = lowerField(makeImplicit(Expr::Kind::This, method.getThisType(), false), *current_.capturedThis);
  const bool isPointer = current_.capturedThis->getType()->isPointerType();
  return makeImplicit(isPointer ? Expr::Kind::Load : Expr::Kind::Alias, type, false, {capture});
}

Expr* Lowering::lowerField(const Expr* object, const clang::FieldDecl& field) {
  Expr* member =
      makeImplicit(Expr::Kind::Member, field.isInvalidDecl() ? clang::QualType() : field.getType(), true, {object});
  member->text = lower(field).name;
  member->function = accessorOf(field);
  if (member->function) current_.body->callees.push_back(member->function);
  if (member->type->kind != Type::Kind::Reference) return member;
  return makeImplicit(Expr::Kind::Load, field.getType().getNonReferenceType(), true, {member});
}

Expr* Lowering::lowerVariable(const clang::VarDecl& declaration) {
  // A library's field has no place of its own, so a reference to one reads it afresh each time.
  const clang::Expr* bound =
      declaration.isLocalVarDecl() && declaration.getType()->isReferenceType() ? declaration.getInit() : nullptr;
  if (const auto* member = bound ? llvm::dyn_cast<clang::MemberExpr>(bound->IgnoreParenImpCasts()) : nullptr) {
    const auto* field = llvm::dyn_cast<clang::FieldDecl>(member->getMemberDecl());
    if (field && accessorOf(*field) && !member->HasSideEffects(context_)) return lower(member);
  }
  Variable* variable = lower(declaration);
  Expr* expr = makeImplicit(Expr::Kind::Variable, {}, true);
  expr->type = variable->type;
  expr->isConst = variable->isConst;
  expr->variable = variable;
  expr->number = ++variable->mentions;
  if (variable->type->kind != Type::Kind::Reference) return expr;
  return makeImplicit(Expr::Kind::Load, declaration.getType().getNonReferenceType(), true, {expr});
}

Expr* Lowering::lowerReference(const clang::DeclRefExpr& reference) {
  const clang::ValueDecl* declaration = reference.getDecl();
  Expr* expr = nullptr;
  if (const clang::FieldDecl* capture = current_.captures.lookup(declaration)) {
    const clang::QualType closure = llvm::cast<clang::CXXMethodDecl>(current_.function)->getThisType();
    expr = lowerField(makeImplicit(Expr::Kind::This, closure, false), *capture);
  } else if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration)) {
    expr = lowerVariable(*variable);
  } else if (const auto* binding = llvm::dyn_cast<clang::BindingDecl>(declaration); binding && binding->getBinding()) {
    expr = lower(binding->getBinding());
  } else if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration)) {
    expr = make(Expr::Kind::Function, reference);
    expr->function = lower(*function);
    collectFunction(*function);
    if (expr->function->isUser) current_.body->callees.push_back(expr->function);
  } else {
    expr = lowerConstant(reference);
  }
  if (!expr) return lowerUnknown(reference);
  expr->location = locationOf(reference.getLocation());
  expr->range = rangeOf(reference.getSourceRange());
  return expr;
}

Expr* Lowering::lowerMember(const clang::MemberExpr& member, bool isRead) {
  if (const auto* shared = llvm::dyn_cast<clang::VarDecl>(member.getMemberDecl())) return lowerVariable(*shared);
  const auto* field = llvm::dyn_cast<clang::FieldDecl>(member.getMemberDecl());
  if (!field) return lowerUnknown(member);
  isRead = isRead || member.getType().isConstant(context_);
  if (!isRead && !llvm::isa_and_nonnull<clang::CXXConstructorDecl>(current_.function)) writtenFields_.insert(field);
  Expr* expr = lowerField(lower(member.getBase(), isRead), *field);
  expr->isConst = member.getType().isConstant(context_);
  expr->isMovable = member.isXValue() && !expr->isConst;
  expr->location = locationOf(member.getMemberLoc());
  expr->range = rangeOf(member.getSourceRange());
  return expr;
}

}  // namespace tensor_tidy
