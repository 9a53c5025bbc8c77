#include <clang/AST/Attr.h>
#include <clang/AST/DeclFriend.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Index/USRGeneration.h>
#include <llvm/Support/SaveAndRestore.h>

#include "checker/frontend/lowering.h"
#include "checker/frontend/user_code.h"

namespace tensor_tidy {
namespace {

Function::Kind kindOf(const clang::FunctionDecl& function) {
  if (llvm::isa<clang::CXXConstructorDecl>(function)) return Function::Kind::Constructor;
  if (llvm::isa<clang::CXXDestructorDecl>(function)) return Function::Kind::Destructor;
  if (llvm::isa<clang::CXXConversionDecl>(function)) return Function::Kind::Conversion;
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&function);
  return method && method->isImplicitObjectMemberFunction() ? Function::Kind::Method : Function::Kind::Free;
}

std::string usrOf(const clang::Decl& declaration) {
  llvm::SmallString<128> usr;
  return clang::index::generateUSRForDecl(&declaration, usr) ? std::string() : std::string(usr);
}

Function::Transfer transferOf(const clang::CXXMethodDecl& method) {
  const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&method);
  if (constructor ? constructor->isMoveConstructor() : method.isMoveAssignmentOperator())
    return Function::Transfer::Move;
  const bool copies = constructor ? constructor->isCopyConstructor() : method.isCopyAssignmentOperator();
  return copies ? Function::Transfer::Copy : Function::Transfer::None;
}

}  // namespace

void Lowering::collectFunction(const clang::FunctionDecl& function) {
  const clang::FunctionDecl* definition = nullptr;
  if (!function.getBody(definition) || definition->isDefaulted()) return;
  if (definition->isDependentContext()) return templates_.push_back(definition->getSourceRange());
  const Function* lowered = lower(*definition);
  if (lowered->isUser) definitions_.insert(lowered);
}

void Lowering::collect(const clang::Decl& declaration) {
  if (!isUserCode(sources_, declaration.getLocation())) return;
  if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration)) {
    collectFunction(*function);
  } else if (const auto* functions = llvm::dyn_cast<clang::FunctionTemplateDecl>(&declaration)) {
    collectFunction(*functions->getTemplatedDecl());
    for (const clang::FunctionDecl* instance : functions->specializations()) collectFunction(*instance);
  } else if (const auto* classes = llvm::dyn_cast<clang::ClassTemplateDecl>(&declaration)) {
    if (!classes->isThisDeclarationADefinition()) return;
    templates_.push_back(classes->getSourceRange());
    for (const clang::ClassTemplateSpecializationDecl* instance : classes->specializations()) collect(*instance);
  } else if (const auto* global = llvm::dyn_cast<clang::VarDecl>(&declaration)) {
    // Another unit may read it, though this one does not.
    const bool isNumber = !global->isInvalidDecl() && global->getType()->isIntegralOrEnumerationType();
    if (isNumber && global->hasInit() && global->isExternallyVisible() && !global->isTemplated()) lower(*global);
  } else if (const auto* friendship = llvm::dyn_cast<clang::FriendDecl>(&declaration)) {
    if (const auto* inner = llvm::dyn_cast_or_null<clang::FunctionDecl>(friendship->getFriendDecl()))
      collectFunction(*inner);
  } else if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration)) {
    const clang::CXXRecordDecl* closure = variable->getType()->getAsCXXRecordDecl();
    if (closure && closure->isLambda()) collect(*closure);
    // It is not run, but its sites are counted, and it is a caller.
    const clang::Expr* initializer = variable->getInit();
    if (initializer && !variable->isTemplated() && !variable->hasConstantInitialization() &&
        !lower(*variable)->initializer)
      lowerOutsideFunctions(*initializer);
  } else if (const auto* scope = llvm::dyn_cast<clang::DeclContext>(&declaration)) {
    for (const clang::Decl* inner : scope->decls()) collect(*inner);
  }
}

std::string Lowering::commentAbove(const clang::FunctionDecl& function) const {
  const clang::FunctionDecl* definition = function.getDefinition();
  if (!definition) return {};
  const auto [file, offset] = sources_.getDecomposedExpansionLoc(definition->getBeginLoc());
  const llvm::StringRef before = sources_.getBufferData(file).take_front(offset).rtrim();
  const llvm::StringRef line = before.substr(before.rfind('\n') + 1);
  return line.starts_with("// ") ? line.drop_front(3).str() : std::string();
}

Function* Lowering::lower(const clang::FunctionDecl& mentioned) {
  if (Function* known = functionOf_.lookup(mentioned.getCanonicalDecl())) return known;
  const clang::FunctionDecl& declaration = mentioned.getDefinition() ? *mentioned.getDefinition() : mentioned;
  Function& function = program_.functions.emplace_back();
  functionOf_[declaration.getCanonicalDecl()] = &function;
  function.kind = kindOf(declaration);
  function.scope = qualifiedName(declaration.getDeclContext());
  const bool hasOwnName = function.kind != Function::Kind::Conversion && function.kind != Function::Kind::Constructor;
  function.name =
      hasOwnName ? declaration.getNameAsString() : llvm::StringRef(function.scope).rsplit("::").second.str();
  if (function.name.empty()) function.name = function.scope;
  function.result = lower(declaration.getReturnType());
  function.location = intern(sources_.getFileLoc(declaration.getLocation()));
  function.isUser = isUserCode(sources_, declaration.getLocation());
  if (function.isUser) {
    userDeclarations_.emplace_back(&function, &declaration);
    function.usr = usrOf(declaration);
    const Location declared = intern(mentioned.getCanonicalDecl()->getLocation());
    if (!declaration.hasBody()) function.declaredIn = program_.files[program_.positions[declared].file];
    function.isInHeader = !sources_.isInMainFile(sources_.getExpansionLoc(declaration.getLocation()));
    function.isInstantiation = declaration.getTemplateInstantiationPattern(/*ForDefinition=*/false) != nullptr;
  }
  const auto isMain = [&](const clang::NamedDecl* found) {
    return found->getAsFunction() && found->getAsFunction()->hasBody();
  };
  function.hasOnlyLocalCallers =
      function.isUser &&
      (!declaration.isExternallyVisible() ||
       (declaration.hasBody() && sources_.isInMainFile(mentioned.getCanonicalDecl()->getLocation()) &&
        llvm::any_of(context_.getTranslationUnitDecl()->lookup(&context_.Idents.get("main")), isMain)));
  function.isDefaulted = declaration.isDefaulted();
  function.neverReturns = mentioned.isNoReturn() || mentioned.isAnalyzerNoReturn();
  const auto* prototype = declaration.getType()->getAs<clang::FunctionProtoType>();
  function.neverThrows =
      declaration.isExternC() || (prototype && clang::isNoexceptExceptionSpec(prototype->getExceptionSpecType()) &&
                                  prototype->canThrow() == clang::CT_Cannot);
  function.isVariadic = declaration.isVariadic();
  function.requiredParameters = mentioned.getMinRequiredArguments();
  for (const clang::ParmVarDecl* parameter : declaration.parameters()) {
    if (parameter->hasAttr<clang::LifetimeBoundAttr>()) function.lenders.push_back(function.parameters.size());
    function.parameters.push_back({parameter->getNameAsString(), lower(parameter->getType())});
  }
  if (const clang::TemplateArgumentList* arguments = declaration.getTemplateSpecializationArgs()) {
    lowerArguments(arguments->asArray(), function.templateArguments, function.numberArguments);
  }
  if (function.kind != Function::Kind::Free) {
    const auto& method = llvm::cast<clang::CXXMethodDecl>(declaration);
    function.owner = lower(context_.getCanonicalTagType(method.getParent()));
    function.transfer = transferOf(method);
    function.isConst = method.isConst();
    function.isVirtual = method.isVirtual();
    for (const clang::CXXMethodDecl* base : method.overridden_methods()) {
      lower(*base)->isOverridden = true;
      function.overridden.push_back(lower(*base));
    }
    function.isForRvalues = method.getRefQualifier() == clang::RQ_RValue;
  }
  const auto wantsComment = [&](const LibraryModel* library) { return library->readsCommentOf(function); };
  if (!function.isUser && llvm::any_of(libraries_, wantsComment)) function.comment = commentAbove(declaration);
  return &function;
}

const Function* Lowering::accessorOf(const clang::FieldDecl& field) {
  const Type* owner = lower(context_.getCanonicalTagType(field.getParent()));
  if (owner->isUser || !owner->fields.empty()) return nullptr;
  if (const Function* known = functionOf_.lookup(&field)) return known;
  Function& function = program_.functions.emplace_back();
  function.kind = Function::Kind::Field;
  function.name = field.getNameAsString();
  function.scope = owner->name;
  function.owner = owner;
  function.isConst = true;
  function.result = lower(context_.getLValueReferenceType(field.getType()));
  return functionOf_[&field] = &function;
}

Variable* Lowering::lower(const clang::VarDecl& declaration) {
  if (Variable* known = variableOf_.lookup(declaration.getCanonicalDecl())) return known;
  Variable& variable = program_.variables.emplace_back();
  variableOf_[declaration.getCanonicalDecl()] = &variable;
  const clang::QualType type = declaration.isInvalidDecl() ? clang::QualType() : declaration.getType();
  variable.name = declaration.getNameAsString();
  variable.type = lower(type);
  variable.location = intern(sources_.getFileLoc(declaration.getLocation()));
  variable.isConst = !type.isNull() && type.isConstant(context_);
  variable.isStatic = declaration.hasGlobalStorage();
  if (variable.isStatic && declaration.isExternallyVisible() && isUserCode(sources_, declaration.getLocation()))
    variable.usr = usrOf(declaration);
  variable.isResult = declaration.isNRVOVariable() && variable.type->isUser;
  if (!type.isNull() && declaration.getTypeSourceInfo() && !type->getContainedAutoType()) {
    variable.typeRange = rangeOf(declaration.getTypeSourceInfo()->getTypeLoc().getSourceRange());
  }
  const clang::Expr* initializer = declaration.getAnyInitializer();
  const bool isReadable = variable.type->kind == Type::Kind::Integer || isUserCode(sources_, declaration.getLocation());
  if (variable.isStatic && (variable.isConst || variable.type->isSetting) && initializer && isReadable) {
    const bool isNumber = !initializer->isValueDependent() && initializer->isIntegerConstantExpr(context_);
    if (isNumber || !declaration.isStaticLocal()) variable.initializer = lowerOutsideFunctions(*initializer);
  }
  return &variable;
}

const Stmt* Lowering::lowerWithInitializers(const clang::FunctionDecl& definition) {
  const clang::Stmt* body = definition.getBody();
  std::vector<const Stmt*> steps;
  if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&definition)) {
    for (const clang::CXXCtorInitializer* initializer : constructor->inits()) {
      if (initializer->isIndirectMemberInitializer() || !initializer->getInit()) continue;
      Stmt* step = make(Stmt::Kind::Initialize, initializer->getSourceRange());
      if (initializer->isMemberInitializer()) step->field = lower(*initializer->getMember());
      step->value = lower(initializer->getInit());
      steps.push_back(step);
    }
  }
  // The body's variables live in the function's own scope, so they die by a return.
  if (const auto* compound = llvm::dyn_cast<clang::CompoundStmt>(body)) {
    appendCompound(steps, *compound);
  } else {
    append(steps, body);
  }
  steps.push_back(make(Stmt::Kind::Return, body->getEndLoc()));
  return make(Stmt::Kind::Block, body->getSourceRange(), std::move(steps));
}

void Lowering::lowerBody(Function& function, const clang::FunctionDecl& declaration) {
  const clang::FunctionDecl* definition = nullptr;
  const bool isMemberwise = function.isDefaulted && function.transfer != Function::Transfer::None;
  if (isMemberwise || !declaration.getBody(definition) || definition->isDependentContext()) return;
  Body& body = program_.bodies.emplace_back();
  function.body = &body;
  const llvm::SaveAndRestore outer(current_, Current());
  current_.body = &body;
  current_.function = definition;
  if (const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(definition);
      method && method->getParent()->isLambda()) {
    method->getParent()->getCaptureFields(current_.captures, current_.capturedThis);
  }
  for (const clang::ParmVarDecl* parameter : definition->parameters()) {
    body.parameters.push_back(lower(*parameter));
    current_.variablesByName[parameter->getName()] = parameter;
  }
  body.statement = lowerWithInitializers(*definition);
}

/// Null for a generic lambda, unless it is called with just one list of types.
const Function* Lowering::callOperatorOf(const clang::CXXRecordDecl& closure) {
  const clang::FunctionTemplateDecl* generic = closure.getDependentLambdaCallOperator();
  if (!generic) return lower(*closure.getLambdaCallOperator());
  return llvm::hasSingleElement(generic->specializations()) ? lower(**generic->spec_begin()) : nullptr;
}

}  // namespace tensor_tidy
