// Lowers a whole unit, and closes the program over all that it mentions.
#include "checker/frontend/lowering.h"

#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/Support/SaveAndRestore.h>

#include "checker/frontend/user_code.h"

namespace tensor_tidy {

Lowering::Lowering(clang::ASTContext& context, llvm::ArrayRef<LibraryModel*> libraries, std::string missingHeader)
    : context_(context), sources_(context.getSourceManager()), libraries_(libraries) {
  program_.missingHeader = std::move(missingHeader);
  intern(sources_.getLocForStartOfFile(sources_.getMainFileID()));
  // A precompiled preamble holds no user code, and loading it would take seconds.
  for (const clang::Decl* declaration : context.getTranslationUnitDecl()->noload_decls()) collect(*declaration);
  close();
  llvm::copy_if(definitions_, std::back_inserter(program_.definitions), std::mem_fn(&Function::body));
  for (const LibraryModel* library : libraries_) {
    for (const llvm::StringRef name : library->constants()) {
      if (const std::optional<std::int64_t> value = findEnumerator(context, name))
        program_.constants[name.str()] = *value;
    }
  }
  findUnreadNames();
}

void Lowering::close() {
  // A body names more classes and functions, so these lists grow as they are read.
  std::size_t bodies = 0;
  std::size_t classes = 0;
  std::size_t settled = 0;
  while (bodies < userDeclarations_.size() || settled < userClasses_.size()) {
    if (bodies < userDeclarations_.size()) {
      const auto [function, declaration] = userDeclarations_[bodies++];
      lowerBody(*function, *declaration);
    } else if (classes < userClasses_.size()) {
      const auto [type, record] = userClasses_[classes++];
      addMethods(*type, *record);
    } else {
      // Only now are all the writes to a field known.
      Type& type = *userClasses_[settled++].first;
      for (const auto [field, declaration] : llvm::zip_equal(type.fields, fieldsOf_.lookup(&type))) {
        field.isSettled = isSettled(*declaration, *field.type);
        if (field.isSettled && declaration->getInClassInitializer())
          field.initializer = lowerOutsideFunctions(*declaration->getInClassInitializer());
      }
    }
  }
}

void Lowering::addMethods(Type& type, const clang::CXXRecordDecl& record) {
  for (const clang::Decl* member : record.decls()) {
    const auto* method = llvm::dyn_cast_or_null<clang::CXXMethodDecl>(member->getAsFunction());
    if (!method || method->isDeleted() || (llvm::isa<clang::CXXDestructorDecl>(method) && method->isImplicit()))
      continue;
    const auto* generic = llvm::dyn_cast<clang::FunctionTemplateDecl>(member);
    const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(method);
    if (constructor && (generic || constructor->isCopyOrMoveConstructor() || constructor->isInheritingConstructor()))
      continue;
    if (!generic) {
      type.methods.push_back(lower(*method));
      continue;
    }
    for (const clang::FunctionDecl* instance : generic->specializations()) type.methods.push_back(lower(*instance));
  }
}

bool Lowering::isSettled(const clang::FieldDecl& field, const Type& type) const {
  const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(field.getParent());
  if (!record || !isUserCode(sources_, record->getLocation()) || record->isAggregate() || record->isLambda() ||
      type.isAddress())
    return false;
  if (writtenFields_.contains(&field) || field.isMutable()) return false;
  if (field.getType().isConstQualified() || type.isSetting) return true;
  const auto isSeen = [](const clang::CXXMethodDecl* method) {
    return method->isConst() || !method->isUserProvided() || (method->hasBody() && !method->isInvalidDecl());
  };
  return field.getAccess() == clang::AS_private && !record->hasFriends() && llvm::all_of(record->methods(), isSeen);
}

const Expr* Lowering::lowerOutsideFunctions(const clang::Expr& expr) {
  Body scratch;
  const llvm::SaveAndRestore outer(current_, Current());
  current_.body = &scratch;
  const Expr* constant = lowerConstant(expr);
  return constant ? constant : lower(&expr);
}

Location Lowering::intern(clang::SourceLocation location) {
  if (location.isInvalid()) return 0;
  const auto [known, isNew] = locationOf_.try_emplace(location, locations_.size());
  if (!isNew) return known->second;
  const auto [file, offset] = sources_.getDecomposedLoc(sources_.getFileLoc(location));
  const auto [index, isNewFile] = fileOf_.try_emplace(file, program_.files.size());
  if (isNewFile) {
    llvm::SmallString<256> path = sources_.getNonBuiltinFilenameForID(file).value_or("");
    if (!path.empty()) sources_.getFileManager().makeAbsolutePath(path);
    program_.files.emplace_back(path);
  }
  locations_.push_back(location);
  // No message points into a library, and counting the lines of its headers would take longer than the analysis.
  Position& position = program_.positions.emplace_back(index->second);
  if (isNewFile && isUserCode(sources_, sources_.getLocForStartOfFile(file))) userFiles_.insert(file);
  if (userFiles_.contains(file)) {
    position.line = sources_.getLineNumber(file, offset);
    position.column = sources_.getColumnNumber(file, offset);
  }
  return known->second;
}

Location Lowering::locationOf(clang::SourceLocation location) {
  return current_.isInDefault ? 0 : intern(sources_.getFileLoc(location));
}

}  // namespace tensor_tidy
