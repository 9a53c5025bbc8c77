// Calls and constructions.
#include <clang/Basic/Builtins.h>

#include "checker/frontend/lowering.h"

namespace tensor_tidy {

Expr* Lowering::finishCall(Expr* call, const clang::FunctionDecl& callee,
                           llvm::ArrayRef<const clang::Expr*> arguments) {
  call->function = lower(callee);
  current_.body->callees.push_back(call->function);
  if (call->function->isUser) collectFunction(callee);
  for (const auto [index, argument] : llvm::enumerate(arguments)) {
    // A library's constructor may take anything by forwarding reference, only to read it.
    const bool isForwarded = !call->function->isUser && llvm::isa<clang::CXXConstructorDecl>(callee) &&
                             callee.getPrimaryTemplate() && argument->getType().isTriviallyCopyableType(context_);
    Expr* operand = lower(argument, isForwarded);
    if (call->function->isUser && index < call->function->parameters.size()) {
      operand->parameterName = call->function->parameters[index].name;
    }
    call->operands.push_back(operand);
  }
  return call;
}

/// A C library's functions may come as pointers in a struct. Each stands for a function in the struct's scope.
const Function* Lowering::entryOfTable(const clang::CallExpr& call) {
  const auto* field = llvm::dyn_cast_or_null<clang::FieldDecl>(call.getCalleeDecl());
  const auto* prototype = field && field->getType()->isPointerType()
                              ? field->getType()->getPointeeType()->getAs<clang::FunctionProtoType>()
                              : nullptr;
  if (!prototype || !accessorOf(*field)) return nullptr;
  const Function*& entry = entryOf_[field];
  if (entry) return entry;
  Function& function = program_.functions.emplace_back();
  function.name = field->getNameAsString();
  function.scope = qualifiedName(field->getParent());
  function.result = lower(prototype->getReturnType());
  for (const clang::QualType parameter : prototype->param_types())
    function.parameters.push_back({"", lower(parameter)});
  return entry = &function;
}

Expr* Lowering::lowerCall(const clang::CallExpr& source) {
  const clang::FunctionDecl* callee = source.getDirectCallee();
  llvm::ArrayRef<const clang::Expr*> arguments(source.getArgs(), source.getNumArgs());
  if (source.getBuiltinCallee() == clang::Builtin::BI__builtin_expect) return lower(arguments[0]);
  if (callee && callee->isConstexpr() && arguments.empty() && !callee->isCXXInstanceMember()) {
    if (Expr* constant = lowerConstant(source)) return constant;
  }
  if (!callee) {
    if (source.getCallee()->getType()->isSpecificPlaceholderType(clang::BuiltinType::BoundMember))
      return lowerUnknown(source);
    const Function* entry = entryOfTable(source);
    Expr* call = entry ? make(Expr::Kind::Call, source) : make(Expr::Kind::Call, source, {lower(source.getCallee())});
    call->function = entry;
    if (entry) current_.body->callees.push_back(entry);
    for (const clang::Expr* argument : arguments) call->operands.push_back(lower(argument));
    return call;
  }
  const clang::Expr* name = source.getCallee()->IgnoreParenImpCasts();
  calleeNames_.insert(sources_.getSpellingLoc(name->getExprLoc()));
  if (const auto* reference = llvm::dyn_cast<clang::DeclRefExpr>(name))
    calleeNames_.insert(sources_.getSpellingLoc(reference->getLocation()));
  if (callee->getOverloadedOperator() == clang::OO_Star && arguments.size() == 1) {
    if (Expr* element = lowerLoopElement(source, *arguments[0])) return element;
  }
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(callee);
  if (method && llvm::isa<clang::CXXConversionDecl>(method) && method->getParent()->isLambda()) {
    collect(*method->getParent());
    Expr* pointer = make(Expr::Kind::Function, source);
    pointer->function = callOperatorOf(*method->getParent());
    return pointer->function ? pointer : make(Expr::Kind::Unknown, source);
  }
  Expr* call = make(Expr::Kind::Call, source);
  if (method && method->isImplicitObjectMemberFunction()) {
    const auto* member = llvm::dyn_cast<clang::MemberExpr>(source.getCallee()->IgnoreParens());
    if (!member && !llvm::isa<clang::CXXOperatorCallExpr>(source)) return lowerUnknown(source);
    call->operands.push_back(lower(member ? member->getBase() : arguments.consume_front(), method->isConst()));
    call->isVirtual = method->isVirtual() && !(member && member->hasQualifier());
  } else if (method && llvm::isa<clang::CXXOperatorCallExpr>(source) && method->isStatic()) {
    arguments.consume_front();
  }
  return finishCall(call, *callee, arguments);
}

Expr* Lowering::lowerConstruction(const clang::CXXConstructExpr& construction) {
  if (construction.getType()->isArrayType()) return lowerUnknown(construction);
  const clang::CXXConstructorDecl* constructor = construction.getConstructor();
  if (constructor->isInheritingConstructor()) constructor = constructor->getInheritedConstructor().getConstructor();
  Expr* call = make(Expr::Kind::Call, construction);
  call->isExplicit = llvm::isa<clang::CXXTemporaryObjectExpr>(construction);
  call->isBraced = construction.isListInitialization();
  return finishCall(call, *constructor, {construction.getArgs(), construction.getNumArgs()});
}

}  // namespace tensor_tidy
