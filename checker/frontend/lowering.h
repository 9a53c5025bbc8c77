// Lowers Clang's AST to the analysis's program. Every quirk of the AST stays behind this class.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>
#include <llvm/ADT/SetVector.h>

#include "checker/analysis/call.h"

namespace tensor_tidy {

class Lowering {
 public:
  Lowering(clang::ASTContext& context, llvm::ArrayRef<LibraryModel*> libraries, std::string missingHeader = {});

  const Program& program() const { return program_; }
  Program takeProgram() { return std::move(program_); }
  clang::SourceLocation toClang(Location location) const { return locations_[location]; }

 private:
  /// The body being lowered.
  struct Current {
    Body* body = nullptr;
    const clang::FunctionDecl* function = nullptr;
    llvm::DenseMap<const clang::ValueDecl*, clang::FieldDecl*> captures;
    clang::FieldDecl* capturedThis = nullptr;
    llvm::StringMap<const clang::VarDecl*> variablesByName;
    int depth = 0;
    bool isInDefault = false;
  };

  // lower_types.cpp
  const Type* lower(clang::QualType type);
  void describeRecord(Type& type, const clang::CXXRecordDecl& record);
  Element elementOf(clang::QualType type, int depth = 0);
  Field lower(const clang::FieldDecl& field);
  void lowerArguments(llvm::ArrayRef<clang::TemplateArgument> arguments, std::vector<const Type*>& types,
                      std::vector<std::int64_t>& numbers);

  // lowering.cpp
  /// Lowers all that the nodes so far lead to, so that nothing need ask Clang later.
  void close();
  void addMethods(Type& type, const clang::CXXRecordDecl& record);
  bool isSettled(const clang::FieldDecl& field, const Type& type) const;
  const Expr* lowerOutsideFunctions(const clang::Expr& expr);
  Location intern(clang::SourceLocation location);
  /// Where the user wrote it, or else the macro that it came from. None within a default argument.
  Location locationOf(clang::SourceLocation location);
  SourceRange rangeOf(clang::SourceRange range) { return {intern(range.getBegin()), intern(range.getEnd())}; }

  // unread_names.cpp
  void findUnreadNames();

  // lower_declarations.cpp
  void collect(const clang::Decl& declaration);
  void collectFunction(const clang::FunctionDecl& function);
  Function* lower(const clang::FunctionDecl& declaration);
  void lowerBody(Function& function, const clang::FunctionDecl& declaration);
  const Function* callOperatorOf(const clang::CXXRecordDecl& closure);
  const Function* accessorOf(const clang::FieldDecl& field);
  Variable* lower(const clang::VarDecl& declaration);
  std::string commentAbove(const clang::FunctionDecl& function) const;
  const Stmt* lowerWithInitializers(const clang::FunctionDecl& definition);

  // lower_statements.cpp
  Stmt* make(Stmt::Kind kind, clang::SourceRange range, std::vector<const Stmt*> children = {});
  const Stmt* lower(const clang::Stmt* stmt);
  Stmt* lowerStatement(const clang::Stmt& stmt);
  void append(std::vector<const Stmt*>& list, const clang::Stmt* stmt, bool isInBlock = false);
  void appendDeclaration(std::vector<const Stmt*>& list, const clang::VarDecl& declaration);
  void appendCompound(std::vector<const Stmt*>& list, const clang::CompoundStmt& compound);
  void appendDroppedCode(std::vector<const Stmt*>& list, clang::SourceLocation after, clang::SourceLocation before);
  const Stmt* lowerBranch(const clang::Stmt* branch, clang::SourceLocation after);
  Stmt* withPrelude(Stmt* stmt, std::initializer_list<const clang::Stmt*> prelude);
  Stmt* lowerLoop(const clang::Stmt& loop, const clang::DeclStmt* declaration, const clang::Expr* test,
                  const clang::Stmt* body, const clang::Stmt* step);
  Stmt* lowerSwitch(const clang::SwitchStmt& selection);
  Stmt* lowerRangeFor(const clang::CXXForRangeStmt& loop);

  // lower_expressions.cpp
  Expr* make(Expr::Kind kind, const clang::Expr& source, std::vector<const Expr*> operands = {});
  Expr* makeImplicit(Expr::Kind kind, clang::QualType type, bool isLvalue, std::vector<const Expr*> operands = {});
  /// `isRead` says that the lvalue is not written through.
  Expr* lower(const clang::Expr* expr, bool isRead = false);
  Expr* lowerExpression(const clang::Expr& expr, bool isRead);
  Expr* lowerUnknown(const clang::Expr& expr);
  Expr* lowerConstant(const clang::Expr& expr);
  Expr* lowerCast(const clang::CastExpr& cast, bool isRead);
  Expr* lowerUnary(const clang::UnaryOperator& unary);
  Expr* lowerBinary(const clang::BinaryOperator& binary);
  Expr* lowerInitList(const clang::Expr& list, llvm::ArrayRef<clang::Expr*> initializers);
  Expr* lowerLoopElement(const clang::Expr& dereference, const clang::Expr& iterator);
  Expr* retyped(Expr* inner, const clang::Expr& outer);

  // lower_names.cpp
  Expr* lowerReference(const clang::DeclRefExpr& reference);
  Expr* lowerVariable(const clang::VarDecl& variable);
  Expr* lowerField(const Expr* object, const clang::FieldDecl& field);
  Expr* lowerThis(clang::QualType type);
  Expr* lowerMember(const clang::MemberExpr& member, bool isRead);

  // lower_calls.cpp
  const Function* entryOfTable(const clang::CallExpr& call);
  Expr* lowerCall(const clang::CallExpr& call);
  Expr* lowerConstruction(const clang::CXXConstructExpr& construction);
  Expr* finishCall(Expr* call, const clang::FunctionDecl& callee, llvm::ArrayRef<const clang::Expr*> arguments);

  clang::ASTContext& context_;
  const clang::SourceManager& sources_;
  llvm::ArrayRef<LibraryModel*> libraries_;
  Current current_;

  Program program_;
  std::vector<clang::SourceLocation> locations_ = {clang::SourceLocation()};
  llvm::DenseMap<clang::SourceLocation, Location> locationOf_;
  llvm::DenseMap<clang::FileID, std::uint32_t> fileOf_;
  llvm::SetVector<clang::FileID> userFiles_;
  std::vector<std::pair<Type*, const clang::CXXRecordDecl*>> userClasses_;
  std::vector<std::pair<Function*, const clang::FunctionDecl*>> userDeclarations_;
  llvm::DenseMap<const Type*, std::vector<const clang::FieldDecl*>> fieldsOf_;
  /// The text of the user's templates, and where each call that was lowered names its function.
  std::vector<clang::SourceRange> templates_;
  llvm::DenseSet<clang::SourceLocation> calleeNames_;
  llvm::DenseMap<const clang::Type*, const Type*> typeOf_;
  llvm::DenseMap<const clang::Type*, Element> elementOf_;
  llvm::DenseMap<const clang::Decl*, Function*> functionOf_;
  llvm::DenseMap<const clang::FieldDecl*, const Function*> entryOf_;
  llvm::DenseMap<const clang::VarDecl*, Variable*> variableOf_;
  /// The variable that stands for the current element, by the loop's hidden iterator.
  llvm::DenseMap<const clang::ValueDecl*, Variable*> loopElements_;
  llvm::DenseSet<const clang::FieldDecl*> writtenFields_;
  llvm::SetVector<const Function*> definitions_;
};

/// Without template arguments and inline namespaces.
std::string qualifiedName(const clang::DeclContext* context);

/// The value of an enumerator such as "cv::Mat::AUTO_STEP", or "cv::traits::Type<cv::Range>::value".
std::optional<std::int64_t> findEnumerator(clang::ASTContext& context, llvm::StringRef name);

/// Deeper statements and expressions are not analysed.
constexpr int kMaxSyntaxDepth = 2000;

}  // namespace tensor_tidy
