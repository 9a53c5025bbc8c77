// Finds the sites that have no expression: in a template that is never instantiated, or in code that does not compile.
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringSet.h>

#include "checker/frontend/lowering.h"

namespace tensor_tidy {
namespace {

/// Visits each identifier that is followed by `(` or `<`, outside directives, with the start of its qualifiers.
void forEachCalledName(const clang::ASTContext& context, clang::FileID file, unsigned begin, unsigned end,
                       llvm::function_ref<void(const clang::Token&, clang::SourceLocation)> visit) {
  const clang::SourceManager& sources = context.getSourceManager();
  const llvm::StringRef text = sources.getBufferData(file);
  clang::Lexer lexer(sources.getLocForStartOfFile(file), context.getLangOpts(), text.begin(), text.begin() + begin,
                     text.end());
  clang::Token previous;
  previous.startToken();
  bool isInDirective = false;
  clang::SourceLocation start;
  for (clang::Token token; !lexer.LexFromRawLexer(token) && sources.getFileOffset(token.getLocation()) <= end;
       previous = token) {
    if (token.isAtStartOfLine()) isInDirective = token.is(clang::tok::hash);
    if (!isInDirective && previous.is(clang::tok::raw_identifier) &&
        token.isOneOf(clang::tok::l_paren, clang::tok::less))
      visit(previous, start);
    const bool isQualified = previous.is(clang::tok::coloncolon) ||
                             (token.is(clang::tok::coloncolon) && previous.is(clang::tok::raw_identifier));
    if (!isQualified) start = token.getLocation();
  }
}

}  // namespace

void Lowering::findUnreadNames() {
  llvm::StringSet<> wanted;
  for (const LibraryModel* library : libraries_) {
    for (const auto& [name, kind] : library->siteNames()) wanted.insert(name);
  }
  const auto search = [&](clang::FileID file, unsigned begin, unsigned end, bool isInTemplate) {
    forEachCalledName(context_, file, begin, end, [&](const clang::Token& name, clang::SourceLocation start) {
      if (wanted.contains(name.getRawIdentifier()) && calleeNames_.insert(name.getLocation()).second)
        program_.unreadNames.push_back({name.getRawIdentifier().str(), intern(start), isInTemplate});
    });
  };
  for (const clang::SourceRange range : templates_) {
    const auto [file, begin] = sources_.getDecomposedExpansionLoc(range.getBegin());
    const auto [lastFile, end] = sources_.getDecomposedExpansionLoc(range.getEnd());
    if (file.isValid() && file == lastFile) search(file, begin, end, true);
  }
  // Clang drops statements, and whole functions, that it cannot parse.
  if (!context_.getDiagnostics().hasErrorOccurred()) return;
  userFiles_.insert(sources_.getMainFileID());
  for (const clang::FileID file : userFiles_.getArrayRef().vec()) search(file, 0, UINT_MAX, false);
}

}  // namespace tensor_tidy
