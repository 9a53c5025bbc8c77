#include "checker/driver/parse/unseen_code.h"

#include <clang/AST/ASTContext.h>
#include <clang/Lex/Lexer.h>

#include "checker/driver/parse/umbrellas.h"

namespace tensor_tidy::driver {

std::vector<clang::SourceLocation> droppedSites(const UnitResult& result, const Observations& seen) {
  std::vector<clang::SourceLocation> dropped;
  llvm::copy_if(result.unreadSites, std::back_inserter(dropped), [&](clang::SourceLocation site) {
    return llvm::none_of(seen.skipped, [&](clang::SourceRange range) { return range.fullyContains(site); });
  });
  return dropped;
}

bool lacksTensorLibrary(const Observations& seen, const clang::ASTContext& context) {
  const clang::SourceManager& sources = context.getSourceManager();
  const auto namesOne = [&](const CompileError& error) {
    clang::Token token;
    return isUserCode(sources, error.location) && error.isUnknownName &&
           !clang::Lexer::getRawToken(sources.getSpellingLoc(error.location), token, sources, context.getLangOpts()) &&
           token.is(clang::tok::raw_identifier) && isLibraryNamespace(token.getRawIdentifier());
  };
  return llvm::any_of(seen.errors, namesOne) || llvm::any_of(seen.missingHeaders, [](llvm::StringRef name) {
           return libraryIncludedBy(name) != Library::None;
         });
}

}  // namespace tensor_tidy::driver
