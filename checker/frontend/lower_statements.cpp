#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <llvm/Support/SaveAndRestore.h>

#include "checker/frontend/lowering.h"

namespace tensor_tidy {

Stmt* Lowering::make(Stmt::Kind kind, clang::SourceRange range, std::vector<const Stmt*> children) {
  Stmt& stmt = program_.statements.emplace_back();
  stmt.kind = kind;
  stmt.range = {locationOf(range.getBegin()), locationOf(range.getEnd())};
  // What one macro writes may be another one's argument, as with the cases of AT_DISPATCH_SWITCH.
  stmt.isFromMacro = sources_.getFileLoc(range.getBegin()) != sources_.getSpellingLoc(range.getBegin());
  stmt.children = std::move(children);
  return &stmt;
}

const Stmt* Lowering::lower(const clang::Stmt* stmt) {
  std::vector<const Stmt*> list;
  append(list, stmt);
  if (list.size() == 1 && list[0]->kind != Stmt::Kind::Declare) return list[0];
  return make(Stmt::Kind::Block, stmt ? stmt->getSourceRange() : clang::SourceRange(), std::move(list));
}

void Lowering::appendDeclaration(std::vector<const Stmt*>& list, const clang::VarDecl& declaration) {
  Variable* variable = lower(declaration);
  current_.variablesByName[declaration.getName()] = &declaration;
  if (variable->isStatic) {
    // The path is taken to be the first call, unless later calls are bound to see something else.
    const auto* construction = llvm::dyn_cast_or_null<clang::CXXConstructExpr>(declaration.getInit());
    const bool isBuiltOnce = variable->isConst || (variable->type->element == Element::Object &&
                                                   variable->type->isObject() && !construction);
    if (!declaration.getInit() || !isBuiltOnce || declaration.hasExternalStorage()) return;
    variable->initializer = lower(declaration.getInit());
    Stmt* firstUse = make(Stmt::Kind::Evaluate, declaration.getSourceRange());
    firstUse->value = lowerVariable(declaration);
    list.push_back(firstUse);
    return;
  }
  Stmt* stmt = make(Stmt::Kind::Declare, declaration.getSourceRange());
  stmt->variable = variable;
  if (declaration.getInit()) stmt->value = variable->initializer = lower(declaration.getInit());
  list.push_back(stmt);
  if (const auto* decomposition = llvm::dyn_cast<clang::DecompositionDecl>(&declaration)) {
    for (const clang::BindingDecl* binding : decomposition->bindings()) {
      if (const clang::VarDecl* holder = binding->getHoldingVar()) appendDeclaration(list, *holder);
    }
  }
}

void Lowering::append(std::vector<const Stmt*>& list, const clang::Stmt* stmt, bool isInBlock) {
  if (!stmt) return;
  const llvm::SaveAndRestore depth(current_.depth, current_.depth + 1);
  const std::size_t first = list.size();
  if (current_.depth > kMaxSyntaxDepth) {
    current_.body->isTooDeep = true;
    list.push_back(make(Stmt::Kind::Stop, stmt->getBeginLoc()));
  } else if (const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(stmt)) {
    for (const clang::Decl* declaration : declarations->decls()) {
      if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration)) {
        if (!declarations->isSingleDecl()) lower(*variable)->typeRange = {};
        appendDeclaration(list, *variable);
      } else {
        collect(*declaration);
      }
    }
    isInBlock = isInBlock && declarations->isSingleDecl();
  } else if (const auto* label = llvm::dyn_cast<clang::SwitchCase>(stmt)) {
    Stmt* entry = make(Stmt::Kind::Case, label->getBeginLoc());
    if (const auto* valued = llvm::dyn_cast<clang::CaseStmt>(label)) entry->value = lower(valued->getLHS());
    list.push_back(entry);
    append(list, label->getSubStmt());
  } else if (const auto* target = llvm::dyn_cast<clang::LabelStmt>(stmt)) {
    Stmt* entry = make(Stmt::Kind::Label, target->getBeginLoc());
    entry->label = target->getName();
    list.push_back(entry);
    append(list, target->getSubStmt());
  } else if (const auto* attributed = llvm::dyn_cast<clang::AttributedStmt>(stmt)) {
    append(list, attributed->getSubStmt());
  } else if (const auto* captured = llvm::dyn_cast<clang::CapturedStmt>(stmt)) {
    append(list, captured->getCapturedStmt());
  } else if (Stmt* lowered = lowerStatement(*stmt)) {
    list.push_back(lowered);
  } else {
    // A pragma such as OpenMP's wraps the statement that it applies to.
    for (const clang::Stmt* child : stmt->children()) append(list, child);
    isInBlock = false;
  }
  if (list.size() > first) const_cast<Stmt*>(list[first])->isInBlock = isInBlock && stmt->getBeginLoc().isFileID();
}

/// Clang drops a statement that it cannot parse. Whatever the text names may have been changed by it.
void Lowering::appendDroppedCode(std::vector<const Stmt*>& list, clang::SourceLocation after,
                                 clang::SourceLocation before) {
  const auto [file, begin] = sources_.getDecomposedLoc(sources_.getExpansionRange(after).getEnd());
  const auto [otherFile, end] = sources_.getDecomposedExpansionLoc(before);
  if (file != otherFile || file.isInvalid() || begin >= end) return;
  const llvm::StringRef text = sources_.getBufferData(file);
  clang::Lexer lexer(sources_.getLocForStartOfFile(file), context_.getLangOpts(), text.begin(), text.begin() + begin,
                     text.end());
  clang::Token token;
  lexer.LexFromRawLexer(token);
  std::vector<const Expr*> touched;
  clang::SourceLocation firstToken;
  bool leaves = false;
  bool startsStatement = true;
  bool isConditional = false;
  while (!lexer.LexFromRawLexer(token) && sources_.getFileOffset(token.getLocation()) < end) {
    isConditional = isConditional || token.isOneOf(clang::tok::l_brace, clang::tok::hash);
    const bool isFirst = std::exchange(startsStatement, token.is(clang::tok::semi));
    if (!token.is(clang::tok::raw_identifier)) continue;
    if (firstToken.isInvalid()) firstToken = token.getLocation();
    leaves = leaves || (isFirst && !isConditional &&
                        (token.getRawIdentifier() == "return" || token.getRawIdentifier() == "throw"));
    const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(current_.function);
    if (const clang::VarDecl* variable = current_.variablesByName.lookup(token.getRawIdentifier())) {
      touched.push_back(lowerVariable(*variable));
    } else if (method && method->isImplicitObjectMemberFunction() && !method->getParent()->isLambda()) {
      for (const clang::FieldDecl* field : method->getParent()->fields()) {
        if (field->getName() != token.getRawIdentifier()) continue;
        touched.push_back(lowerField(lowerThis(method->getThisType()), *field));
        writtenFields_.insert(field);
      }
    }
  }
  if (!touched.empty()) {
    Stmt* stmt = make(Stmt::Kind::Evaluate, before);
    Expr* broken = makeImplicit(Expr::Kind::Unknown, context_.VoidTy, false, std::move(touched));
    broken->isBroken = true;
    broken->location = locationOf(firstToken);
    stmt->value = broken;
    list.push_back(stmt);
  }
  if (leaves) list.push_back(make(Stmt::Kind::Return, before));
}

void Lowering::appendCompound(std::vector<const Stmt*>& list, const clang::CompoundStmt& compound) {
  const bool mayHaveGaps = context_.getDiagnostics().hasErrorOccurred() && current_.function;
  clang::SourceLocation previous = compound.getLBracLoc();
  for (const clang::Stmt* stmt : compound.body()) {
    const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(stmt);
    const bool isInvalid =
        declarations && llvm::any_of(declarations->decls(), std::mem_fn(&clang::Decl::isInvalidDecl));
    if (mayHaveGaps) appendDroppedCode(list, previous, isInvalid ? stmt->getEndLoc() : stmt->getBeginLoc());
    append(list, stmt, true);
    previous = stmt->getEndLoc();
  }
  if (mayHaveGaps) appendDroppedCode(list, previous, compound.getRBracLoc());
}

/// Clang puts an empty statement in place of a branch that it cannot parse.
const Stmt* Lowering::lowerBranch(const clang::Stmt* branch, clang::SourceLocation after) {
  if (!llvm::isa_and_nonnull<clang::NullStmt>(branch) || !after.isFileID() ||
      !context_.getDiagnostics().hasErrorOccurred())
    return lower(branch);
  const llvm::StringRef rest = sources_.getBufferData(sources_.getFileID(after)).substr(sources_.getFileOffset(after));
  std::vector<const Stmt*> list;
  appendDroppedCode(list, after,
                    after.getLocWithOffset(static_cast<int>(rest.take_until([](char c) { return c == ';'; }).size())));
  return make(Stmt::Kind::Block, branch->getSourceRange(), std::move(list));
}

Stmt* Lowering::withPrelude(Stmt* stmt, std::initializer_list<const clang::Stmt*> prelude) {
  std::vector<const Stmt*> list;
  for (const clang::Stmt* part : prelude) append(list, part);
  if (list.empty()) return stmt;
  list.push_back(stmt);
  Stmt* block = make(Stmt::Kind::Block, {}, std::move(list));
  block->range = stmt->range;
  return block;
}

/// `while (float* p = next()) body` becomes `while (true) { float* p = next(); if (p) body else break; }`.
Stmt* Lowering::lowerLoop(const clang::Stmt& loop, const clang::DeclStmt* declaration, const clang::Expr* test,
                          const clang::Stmt* body, const clang::Stmt* step) {
  const clang::SourceRange range = loop.getSourceRange();
  Stmt* stmt = make(Stmt::Kind::Loop, range);
  if (declaration) {
    Stmt* branch = make(Stmt::Kind::If, range);
    stmt->children = {withPrelude(branch, {declaration})};
    branch->value = lower(test);
    branch->children = {lower(body), make(Stmt::Kind::Break, range)};
  } else {
    if (test) stmt->value = lower(test);
    stmt->children = {lower(body)};
  }
  stmt->children.push_back(lower(step));
  return stmt;
}

Stmt* Lowering::lowerSwitch(const clang::SwitchStmt& selection) {
  Stmt* stmt = make(Stmt::Kind::Switch, selection.getSourceRange());
  stmt->value = lower(selection.getCond());
  const auto* compound = llvm::dyn_cast_or_null<clang::CompoundStmt>(selection.getBody());
  compound ? appendCompound(stmt->children, *compound) : append(stmt->children, selection.getBody());
  stmt->coversAll = selection.isAllEnumCasesCovered();
  // A label within an inner block, or a range of values, is a way in that the analysis does not take.
  std::ptrdiff_t plainLabels = 0;
  bool hasRanges = false;
  for (const clang::SwitchCase* label = selection.getSwitchCaseList(); label; label = label->getNextSwitchCase()) {
    const auto* valued = llvm::dyn_cast<clang::CaseStmt>(label);
    hasRanges |= valued && valued->caseStmtIsGNURange();
    ++plainLabels;
  }
  if (hasRanges || plainLabels != std::ranges::count(stmt->children, Stmt::Kind::Case, &Stmt::kind)) {
    Stmt* either =
        make(Stmt::Kind::If, selection.getSourceRange(), {stmt, make(Stmt::Kind::Stop, selection.getSourceRange())});
    either->value = makeImplicit(Expr::Kind::Unknown, context_.BoolTy, false);
    stmt = either;
  }
  return withPrelude(stmt, {selection.getInit(), selection.getConditionVariableDeclStmt()});
}

Stmt* Lowering::lowerRangeFor(const clang::CXXForRangeStmt& loop) {
  Stmt* stmt = make(Stmt::Kind::ForEach, loop.getSourceRange());
  stmt->value = lower(loop.getRangeInit());
  Variable& element = program_.variables.emplace_back();
  element.type = lower(context_.getLValueReferenceType(context_.CharTy));
  stmt->variable = &element;
  if (loop.getBeginStmt()) loopElements_[llvm::cast<clang::ValueDecl>(loop.getBeginStmt()->getSingleDecl())] = &element;
  std::vector<const Stmt*> body;
  append(body, loop.getLoopVarStmt());
  append(body, loop.getBody());
  stmt->children = {make(Stmt::Kind::Block, loop.getSourceRange(), std::move(body))};
  return withPrelude(stmt, {loop.getInit()});
}

Stmt* Lowering::lowerStatement(const clang::Stmt& source) {
  const auto node = [&](Stmt::Kind kind, const clang::Expr* value = nullptr,
                        std::initializer_list<const clang::Stmt*> children = {}) {
    Stmt* stmt = make(kind, source.getSourceRange());
    if (value) stmt->value = lower(value);
    for (const clang::Stmt* child : children) stmt->children.push_back(lower(child));
    return stmt;
  };
  if (const auto* expr = llvm::dyn_cast<clang::Expr>(&source)) {
    Stmt* stmt = node(Stmt::Kind::Evaluate);
    Expr* value = lower(expr);
    value->isDiscarded = expr->getBeginLoc().isFileID() && llvm::isa<clang::CallExpr>(expr->IgnoreImplicit());
    stmt->value = value;
    return stmt;
  }
  if (const auto* compound = llvm::dyn_cast<clang::CompoundStmt>(&source)) {
    Stmt* block = node(Stmt::Kind::Block);
    appendCompound(block->children, *compound);
    return block;
  }
  if (const auto* branch = llvm::dyn_cast<clang::IfStmt>(&source); branch && branch->getCond()) {
    Stmt* stmt = node(Stmt::Kind::If, branch->getCond());
    stmt->children = {lowerBranch(branch->getThen(), branch->getRParenLoc()),
                      lowerBranch(branch->getElse(), branch->getElseLoc())};
    return withPrelude(stmt, {branch->getInit(), branch->getConditionVariableDeclStmt()});
  }
  if (const auto* loop = llvm::dyn_cast<clang::ForStmt>(&source)) {
    return withPrelude(
        lowerLoop(source, loop->getConditionVariableDeclStmt(), loop->getCond(), loop->getBody(), loop->getInc()),
        {loop->getInit()});
  }
  if (const auto* loop = llvm::dyn_cast<clang::WhileStmt>(&source)) {
    return lowerLoop(source, loop->getConditionVariableDeclStmt(), loop->getCond(), loop->getBody(), nullptr);
  }
  if (const auto* loop = llvm::dyn_cast<clang::DoStmt>(&source)) {
    Stmt* stmt = lowerLoop(source, nullptr, loop->getCond(), loop->getBody(), nullptr);
    stmt->testsAfterBody = true;
    return stmt;
  }
  if (const auto* loop = llvm::dyn_cast<clang::CXXForRangeStmt>(&source); loop && loop->getRangeInit()) {
    return lowerRangeFor(*loop);
  }
  if (const auto* selection = llvm::dyn_cast<clang::SwitchStmt>(&source)) return lowerSwitch(*selection);
  if (const auto* attempt = llvm::dyn_cast<clang::CXXTryStmt>(&source)) {
    Stmt* stmt = node(Stmt::Kind::Try, nullptr, {attempt->getTryBlock()});
    for (unsigned index = 0; index < attempt->getNumHandlers(); ++index) {
      stmt->children.push_back(lower(attempt->getHandler(index)->getHandlerBlock()));
    }
    return stmt;
  }
  if (const auto* exit = llvm::dyn_cast<clang::ReturnStmt>(&source)) {
    Stmt* stmt = node(Stmt::Kind::Return, exit->getRetValue());
    if (exit->getNRVOCandidate()) stmt->variable = lower(*exit->getNRVOCandidate());
    return stmt;
  }
  if (llvm::isa<clang::BreakStmt>(source)) return node(Stmt::Kind::Break);
  if (llvm::isa<clang::ContinueStmt>(source)) return node(Stmt::Kind::Continue);
  if (const auto* jump = llvm::dyn_cast<clang::GotoStmt>(&source)) {
    Stmt* stmt = node(Stmt::Kind::Goto);
    stmt->label = jump->getLabel()->getName();
    return stmt;
  }
  if (llvm::isa<clang::IndirectGotoStmt, clang::CoroutineBodyStmt>(source)) return node(Stmt::Kind::Stop);
  return nullptr;
}

}  // namespace tensor_tidy
