#include <clang/AST/DeclTemplate.h>
#include <llvm/Support/SaveAndRestore.h>

#include "checker/frontend/lowering.h"

namespace tensor_tidy {
namespace {

std::optional<Operator> operatorOf(clang::BinaryOperatorKind kind) {
  static constexpr auto kOperators = std::to_array<std::pair<clang::BinaryOperatorKind, Operator>>({
      {clang::BO_Add, Operator::Add},
      {clang::BO_Sub, Operator::Subtract},
      {clang::BO_Mul, Operator::Multiply},
      {clang::BO_Div, Operator::Divide},
      {clang::BO_Rem, Operator::Remainder},
      {clang::BO_EQ, Operator::Equal},
      {clang::BO_NE, Operator::NotEqual},
      {clang::BO_LT, Operator::Less},
      {clang::BO_LE, Operator::LessEqual},
      {clang::BO_GT, Operator::Greater},
      {clang::BO_GE, Operator::GreaterEqual},
      {clang::BO_Shl, Operator::ShiftLeft},
      {clang::BO_Shr, Operator::ShiftRight},
      {clang::BO_And, Operator::And},
      {clang::BO_Or, Operator::Or},
      {clang::BO_Xor, Operator::Xor},
  });
  const auto* found = llvm::find_if(kOperators, [&](const auto& entry) { return entry.first == kind; });
  return found == kOperators.end() ? std::nullopt : std::optional(found->second);
}

/// The expression inside a node that means nothing to the analysis.
const clang::Expr* insideWrapper(const clang::Expr& expr) {
  if (const auto* parens = llvm::dyn_cast<clang::ParenExpr>(&expr)) return parens->getSubExpr();
  if (const auto* full = llvm::dyn_cast<clang::FullExpr>(&expr)) return full->getSubExpr();
  if (const auto* bound = llvm::dyn_cast<clang::CXXBindTemporaryExpr>(&expr)) return bound->getSubExpr();
  if (const auto* substituted = llvm::dyn_cast<clang::SubstNonTypeTemplateParmExpr>(&expr)) {
    return substituted->getReplacement();
  }
  if (const auto* rewritten = llvm::dyn_cast<clang::CXXRewrittenBinaryOperator>(&expr))
    return rewritten->getSemanticForm();
  if (const auto* list = llvm::dyn_cast<clang::InitListExpr>(&expr);
      list && list->isSemanticForm() && list->isTransparent()) {
    return list->getInit(0);
  }
  const auto* construction = llvm::dyn_cast<clang::CXXConstructExpr>(&expr);
  if (!construction || !construction->isElidable()) return nullptr;
  const auto* temporary = llvm::dyn_cast<clang::MaterializeTemporaryExpr>(construction->getArg(0)->IgnoreImpCasts());
  return temporary ? temporary->getSubExpr() : nullptr;
}

}  // namespace

Expr* Lowering::makeImplicit(Expr::Kind kind, clang::QualType type, bool isLvalue, std::vector<const Expr*> operands) {
  ++current_.body->size;
  Expr& expr = program_.expressions.emplace_back();
  expr.kind = kind;
  expr.type = lower(type);
  expr.isLvalue = isLvalue;
  expr.isConst = !type.isNull() && type.isConstant(context_);
  expr.operands = std::move(operands);
  return &expr;
}

Expr* Lowering::make(Expr::Kind kind, const clang::Expr& source, std::vector<const Expr*> operands) {
  Expr* expr = makeImplicit(kind, source.getType(), source.isGLValue(), std::move(operands));
  expr->isMovable = !source.isLValue() && !expr->isConst;
  // Finding where a long chain of operators begins takes as long as the chain, so only calls pay for it.
  if (kind == Expr::Kind::Binary || kind == Expr::Kind::Number) return expr;
  expr->location = locationOf(source.getExprLoc());
  expr->range = rangeOf(source.getSourceRange());
  return expr;
}

Expr* Lowering::retyped(Expr* inner, const clang::Expr& outer) {
  if (inner->isLvalue == outer.isGLValue() && inner->type == lower(outer.getType())) {
    inner->isConst = outer.getType().isConstant(context_);
    inner->isMovable = !outer.isLValue() && !inner->isConst;
    return inner;
  }
  return make(Expr::Kind::Alias, outer, {inner});
}

Expr* Lowering::lowerUnknown(const clang::Expr& source) {
  Expr* expr = make(Expr::Kind::Unknown, source);
  expr->isBroken = source.isTypeDependent() || source.containsErrors();
  if (llvm::isa<clang::UnaryExprOrTypeTraitExpr, clang::CXXNoexceptExpr, clang::CXXTypeidExpr>(source)) return expr;
  // A statement expression's variables are out of reach, but whatever it names may change.
  std::vector<const clang::Stmt*> pending(source.child_begin(), source.child_end());
  for (std::size_t next = 0; next < pending.size(); ++next) {
    if (const auto* operand = llvm::dyn_cast_or_null<clang::Expr>(pending[next])) {
      expr->operands.push_back(lower(operand));
    } else if (const clang::Stmt* stmt = pending[next]) {
      llvm::append_range(pending, stmt->children());
    }
  }
  return expr;
}

Expr* Lowering::lowerConstant(const clang::Expr& source) {
  clang::Expr::EvalResult result;
  if (source.isValueDependent() || !source.getType()->isIntegralOrEnumerationType()) return nullptr;
  const auto* trait = llvm::dyn_cast<clang::UnaryExprOrTypeTraitExpr>(&source);
  if ((trait && lower(trait->getTypeOfArgument())->size == 0) || !source.EvaluateAsInt(result, context_))
    return nullptr;
  Expr* expr = make(Expr::Kind::Number, source);
  expr->number = static_cast<std::int64_t>(result.Val.getInt().extOrTrunc(64).getZExtValue());
  if (const auto* reference = llvm::dyn_cast<clang::DeclRefExpr>(source.IgnoreParenImpCasts())) {
    expr->text = reference->getDecl()->getNameAsString();
  }
  return expr;
}

Expr* Lowering::lowerCast(const clang::CastExpr& cast, bool isRead) {
  const clang::Expr* operand = cast.getSubExpr();
  switch (cast.getCastKind()) {
    case clang::CK_LValueToRValue: {
      const bool isNamed =
          llvm::isa<clang::DeclRefExpr>(operand->IgnoreParens()) && operand->getType().isConstQualified();
      if (Expr* constant = isNamed ? lowerConstant(cast) : nullptr) return constant;
      return make(cast.getType()->isRecordType() ? Expr::Kind::Unknown : Expr::Kind::Load, cast,
                  {lower(operand, true)});
    }
    case clang::CK_ArrayToPointerDecay:
      return make(Expr::Kind::Decay, cast, {lower(operand)});
    case clang::CK_NullToPointer:
      return make(Expr::Kind::Zero, cast);
    case clang::CK_ConstructorConversion:
    case clang::CK_UserDefinedConversion: {
      Expr* call = lower(operand);
      call->isExplicit |= llvm::isa<clang::ExplicitCastExpr>(cast);
      return call;
    }
    case clang::CK_NoOp:
    case clang::CK_DerivedToBase:
    case clang::CK_UncheckedDerivedToBase:
    case clang::CK_BaseToDerived:
    case clang::CK_FunctionToPointerDecay:
      if (cast.isPRValue() && operand->getType()->isPointerType() && llvm::isa<clang::ExplicitCastExpr>(cast)) break;
      // The object keeps its own class, which says more than the base does.
      if (cast.getType()->isRecordType()) {
        Expr* object = lower(operand, isRead || cast.getType().isConstQualified());
        if (object->isLvalue != cast.isGLValue()) return retyped(object, cast);
        object->isConst = cast.getType().isConstQualified();
        object->isMovable = !cast.isLValue() && !object->isConst;
        return object;
      }
      return retyped(lower(operand, isRead || cast.getType().isConstQualified()), cast);
    case clang::CK_ToVoid:
    case clang::CK_LValueBitCast:
      return make(Expr::Kind::Alias, cast, {lower(operand)});
    case clang::CK_Dynamic:
    case clang::CK_Dependent:
      return lowerUnknown(cast);
    default:
      break;
  }
  if (!cast.getType()->isScalarType() || cast.isGLValue()) return lowerUnknown(cast);
  Expr* conversion = make(Expr::Kind::Convert, cast, {lower(operand)});
  conversion->isExplicit = llvm::isa<clang::ExplicitCastExpr>(cast);
  return conversion;
}

Expr* Lowering::lowerLoopElement(const clang::Expr& dereference, const clang::Expr& iterator) {
  const auto* reference = llvm::dyn_cast<clang::DeclRefExpr>(iterator.IgnoreImpCasts());
  Variable* element = reference ? loopElements_.lookup(reference->getDecl()) : nullptr;
  if (!element) return nullptr;
  if (!dereference.isGLValue()) return make(Expr::Kind::Unknown, dereference);
  element->type = lower(context_.getLValueReferenceType(dereference.getType()));
  Expr* variable = makeImplicit(Expr::Kind::Variable, {}, true);
  variable->type = element->type;
  variable->variable = element;
  return make(Expr::Kind::Load, dereference, {variable});
}

Expr* Lowering::lowerUnary(const clang::UnaryOperator& unary) {
  const clang::Expr* operand = unary.getSubExpr();
  const auto with = [&](Expr::Kind kind, Operator op, std::int64_t constant) {
    Expr* number = makeImplicit(Expr::Kind::Number, context_.IntTy, false);
    number->number = constant;
    Expr* expr = make(kind, unary, {lower(operand), number});
    expr->op = op;
    expr->number = unary.isPostfix();
    return expr;
  };
  if (unary.isIncrementDecrementOp()) return with(Expr::Kind::Update, Operator::Add, unary.isIncrementOp() ? 1 : -1);
  switch (unary.getOpcode()) {
    case clang::UO_Deref:
      if (Expr* element = lowerLoopElement(unary, *operand)) return element;
      [[fallthrough]];
    case clang::UO_AddrOf:
    case clang::UO_Plus:
    case clang::UO_Extension: {
      Expr* inner = lower(operand);
      inner->isAddressTaken = unary.getOpcode() == clang::UO_AddrOf;
      return make(Expr::Kind::Alias, unary, {inner});
    }
    case clang::UO_Minus:
      return with(Expr::Kind::Binary, Operator::Multiply, -1);
    case clang::UO_Not:
      return with(Expr::Kind::Binary, Operator::Xor, -1);
    case clang::UO_LNot:
      return with(Expr::Kind::Binary, Operator::Equal, 0);
    default:
      return lowerUnknown(unary);
  }
}

Expr* Lowering::lowerBinary(const clang::BinaryOperator& binary) {
  const clang::BinaryOperatorKind kind = binary.getOpcode();
  const bool isUpdate = binary.isCompoundAssignmentOp();
  const std::optional<Operator> op =
      operatorOf(isUpdate ? clang::BinaryOperator::getOpForCompoundAssignment(kind) : kind);
  const bool isPlain = op || binary.isLogicalOp() || kind == clang::BO_Comma ||
                       (kind == clang::BO_Assign && !binary.getType()->isRecordType());
  if (!isPlain) return lowerUnknown(binary);
  const Expr* left = lower(binary.getLHS());
  const Expr* right = lower(binary.getRHS());
  if (binary.isLogicalOp()) {
    Expr* settled = makeImplicit(Expr::Kind::Number, binary.getType(), false);
    settled->number = kind == clang::BO_LOr;
    return makeImplicit(Expr::Kind::Conditional, binary.getType(), false,
                        {left, kind == clang::BO_LOr ? settled : right, kind == clang::BO_LOr ? right : settled});
  }
  if (!op) return make(kind == clang::BO_Comma ? Expr::Kind::Comma : Expr::Kind::Assign, binary, {left, right});
  Expr* expr = make(isUpdate ? Expr::Kind::Update : Expr::Kind::Binary, binary, {left, right});
  expr->op = *op;
  return expr;
}

Expr* Lowering::lowerInitList(const clang::Expr& list, llvm::ArrayRef<clang::Expr*> initializers) {
  const Type* type = lower(list.getType());
  if (!type->isObject()) return initializers.size() == 1 ? lower(initializers[0]) : make(Expr::Kind::Zero, list);
  const clang::CXXRecordDecl* record = list.getType()->getAsCXXRecordDecl();
  if (record && (record->isUnion() || record->getNumBases() > 0)) return lowerUnknown(list);
  Expr* expr = make(Expr::Kind::Aggregate, list);
  if (record && type->kind == Type::Kind::Array) {
    // std::array wraps a plain array.
    const auto* inner = initializers.empty() ? nullptr : llvm::dyn_cast<clang::InitListExpr>(initializers[0]);
    initializers = inner ? inner->inits() : llvm::ArrayRef<clang::Expr*>();
  }
  for (const clang::Expr* initializer : initializers) expr->operands.push_back(lower(initializer));
  return expr;
}

Expr* Lowering::lowerExpression(const clang::Expr& source, bool isRead) {
  if (source.isTypeDependent() || llvm::isa<clang::RecoveryExpr>(source)) {
    const auto* reference = llvm::dyn_cast<clang::DeclRefExpr>(&source);
    return reference ? lowerReference(*reference) : lowerUnknown(source);
  }
  if (const clang::Expr* inner = insideWrapper(source)) return lower(inner, isRead);
  if (const auto* cast = llvm::dyn_cast<clang::CastExpr>(&source)) return lowerCast(*cast, isRead);
  if (const auto* reference = llvm::dyn_cast<clang::DeclRefExpr>(&source)) {
    if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(reference->getDecl()); variable && !isRead)
      lower(*variable)->isWritten = true;
    return lowerReference(*reference);
  }
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(&source)) return lowerMember(*member, isRead);
  if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&source)) return lowerCall(*call);
  if (const auto* construction = llvm::dyn_cast<clang::CXXConstructExpr>(&source))
    return lowerConstruction(*construction);
  if (const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(&source)) return lowerUnary(*unary);
  if (const auto* binary = llvm::dyn_cast<clang::BinaryOperator>(&source)) return lowerBinary(*binary);
  if (const auto* list = llvm::dyn_cast<clang::InitListExpr>(&source)) {
    return list->getType()->isVoidType() ? lowerUnknown(source) : lowerInitList(source, list->inits());
  }
  if (const auto* list = llvm::dyn_cast<clang::CXXParenListInitExpr>(&source))
    return lowerInitList(source, list->getInitExprs());
  if (const auto* subscript = llvm::dyn_cast<clang::ArraySubscriptExpr>(&source)) {
    if (!subscript->getBase()->getType()->isPointerType()) return lowerUnknown(source);
    const Expr* sum = makeImplicit(Expr::Kind::Binary, subscript->getBase()->getType(), false,
                                   {lower(subscript->getBase()), lower(subscript->getIdx())});
    return make(Expr::Kind::Alias, source, {sum});
  }
  if (const auto* conditional = llvm::dyn_cast<clang::ConditionalOperator>(&source)) {
    return make(Expr::Kind::Conditional, source,
                {lower(conditional->getCond()), lower(conditional->getTrueExpr(), isRead),
                 lower(conditional->getFalseExpr(), isRead)});
  }
  if (const auto* temporary = llvm::dyn_cast<clang::MaterializeTemporaryExpr>(&source)) {
    Expr* expr = make(Expr::Kind::Temporary, source, {lower(temporary->getSubExpr())});
    const clang::StorageDuration duration = temporary->getStorageDuration();
    expr->number = duration == clang::SD_FullExpression ? 0 : duration == clang::SD_Automatic ? 1 : 2;
    return expr;
  }
  if (const auto* list = llvm::dyn_cast<clang::CXXStdInitializerListExpr>(&source)) {
    return make(Expr::Kind::List, source, {lower(list->getSubExpr())});
  }
  if (const auto* argument = llvm::dyn_cast<clang::CXXDefaultArgExpr>(&source)) {
    const llvm::SaveAndRestore isInDefault(current_.isInDefault, true);
    Expr* expr = lower(argument->getExpr());
    expr->isDefault = true;
    return expr;
  }
  if (const auto* initializer = llvm::dyn_cast<clang::CXXDefaultInitExpr>(&source))
    return lower(initializer->getExpr());
  if (const auto* lambda = llvm::dyn_cast<clang::LambdaExpr>(&source)) {
    collect(*lambda->getLambdaClass());
    Expr* closure = make(Expr::Kind::Aggregate, source);
    // A library may be the one to call it.
    if (const Function* call = callOperatorOf(*lambda->getLambdaClass())) current_.body->callees.push_back(call);
    for (const clang::Expr* capture : lambda->capture_inits()) closure->operands.push_back(lower(capture));
    return closure;
  }
  if (llvm::isa<clang::CXXThisExpr>(source)) return lowerThis(source.getType());
  if (const auto* allocation = llvm::dyn_cast<clang::CXXNewExpr>(&source)) {
    if (allocation->getOperatorNew()->isReservedGlobalPlacementOperator()) return lowerUnknown(source);
    Expr* expr = make(Expr::Kind::New, source);
    expr->number = allocation->isArray();
    const clang::Expr* operand =
        allocation->isArray() ? allocation->getArraySize().value_or(nullptr) : allocation->getInitializer();
    if (operand || allocation->isArray()) expr->operands.push_back(lower(operand));
    return expr;
  }
  if (const auto* deletion = llvm::dyn_cast<clang::CXXDeleteExpr>(&source)) {
    Expr* expr = make(Expr::Kind::Delete, source, {lower(deletion->getArgument())});
    expr->number = deletion->isArrayForm();
    return expr;
  }
  if (const auto* thrown = llvm::dyn_cast<clang::CXXThrowExpr>(&source)) {
    Expr* expr = make(Expr::Kind::Throw, source);
    if (thrown->getSubExpr()) expr->operands.push_back(lower(thrown->getSubExpr()));
    return expr;
  }
  if (const auto* type = llvm::dyn_cast<clang::CXXTypeidExpr>(&source); type && type->isTypeOperand()) {
    Expr* expr = make(Expr::Kind::Text, source);
    expr->text = type->getTypeOperand(context_).getCanonicalType().getAsString();
    return expr;
  }
  if (const auto* literal = llvm::dyn_cast<clang::StringLiteral>(&source);
      literal && literal->getCharByteWidth() == 1) {
    Expr* expr = make(Expr::Kind::Text, source);
    expr->text = literal->getString().str();
    return expr;
  }
  if (const auto* literal = llvm::dyn_cast<clang::FloatingLiteral>(&source)) {
    llvm::APSInt whole(64, false);
    bool isWhole = false;
    literal->getValue().convertToInteger(whole, llvm::APFloat::rmTowardZero, &isWhole);
    Expr* expr = make(isWhole ? Expr::Kind::Number : Expr::Kind::Unknown, source);
    expr->number = whole.getExtValue();
    if (!isWhole) expr->fraction = literal->getValueAsApproximateDouble();
    return expr;
  }
  if (llvm::isa<clang::ImplicitValueInitExpr, clang::CXXScalarValueInitExpr, clang::CXXNullPtrLiteralExpr>(source)) {
    return make(Expr::Kind::Zero, source);
  }
  Expr* constant = source.isPRValue() ? lowerConstant(source) : nullptr;
  return constant ? constant : lowerUnknown(source);
}

Expr* Lowering::lower(const clang::Expr* source, bool isRead) {
  const llvm::SaveAndRestore depth(current_.depth, current_.depth + 1);
  if (current_.depth > kMaxSyntaxDepth) current_.body->isTooDeep = true;
  if (!source || source->getType().isNull()) return makeImplicit(Expr::Kind::Unknown, {}, false);
  // What is too deep to read may do anything, so the path ends there.
  if (current_.depth > kMaxSyntaxDepth) return makeImplicit(Expr::Kind::Throw, {}, false);
  return lowerExpression(*source, isRead);
}

}  // namespace tensor_tidy
