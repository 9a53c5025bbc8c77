#include "checker/driver/parse/plain_findings.h"

#include <clang-tidy/NoLintDirectiveHandler.h>
#include <clang/AST/ASTContext.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <clang/Tooling/Core/Diagnostic.h>

#include "checker/driver/parse/compiler.h"
#include "checker/driver/parse/raw_tokens.h"
#include "checker/plugin/user_statements.h"

namespace tensor_tidy::driver {
namespace {

class Converter {
 public:
  Converter(const clang::SourceManager& sources, const clang::LangOptions& language, const FunctionSpans& functions)
      : sources_(sources), language_(language), functions_(functions) {}

  report::Finding convert(const UnitFinding& found) {
    report::Finding finding;
    finding.place = tokenAt(found.location);
    finding.check = found.check->name;
    finding.level = found.check->severity == Severity::Error ? report::Level::Error : report::Level::Warning;
    finding.message = found.message;
    finding.fix = edits(found.fix);
    finding.function = functionAt(found.location);
    finding.statement = statementAt(found.location);
    for (const clang::SourceLocation call : found.callers) finding.callers.push_back(tokenAt(call));
    std::string previous = finding.statement;
    for (const UnitNote& note : found.notes) {
      finding.notes.push_back({tokenAt(note.location), note.message});
      // A new cause behind an old symptom is a new fault.
      if (std::string cause = statementAt(note.location); !cause.empty() && cause != previous) {
        finding.statement += " // " + cause;
        previous = std::move(cause);
      }
    }
    return finding;
  }

  report::Site convert(const UnitSite& site) {
    return {tokenAt(site.location), site.name, site.verdicts, functionAt(site.location), statementAt(site.location)};
  }

 private:
  report::Place tokenAt(clang::SourceLocation location) const {
    report::Place place = placeOf(sources_, location);
    if (place.line == 0) return place;
    place.endColumn =
        place.column + clang::Lexer::MeasureTokenLength(sources_.getFileLoc(location), sources_, language_);
    return place;
  }

  /// None if any of them lies in a macro or in code that is not the user's.
  std::vector<report::Edit> edits(const std::vector<clang::FixItHint>& hints) const {
    std::vector<report::Edit> result;
    for (const clang::FixItHint& hint : hints) {
      const clang::CharSourceRange range = clang::Lexer::makeFileCharRange(hint.RemoveRange, sources_, language_);
      if (range.isInvalid() || !isUserCode(sources_, range.getBegin())) return {};
      const unsigned offset = sources_.getFileOffset(range.getBegin());
      report::Edit edit{placeOf(sources_, range.getBegin()).path, offset,
                        clang::Lexer::getSourceText(range, sources_, language_).str(), hint.CodeToInsert};
      if (!result.empty() && result.back().path == edit.path &&
          result.back().offset + result.back().original.size() == offset) {
        result.back().original += edit.original;
        result.back().replacement += edit.replacement;
      } else {
        result.push_back(std::move(edit));
      }
    }
    return result;
  }

  std::string functionAt(clang::SourceLocation location) const {
    const auto [file, offset] = sources_.getDecomposedExpansionLoc(location);
    const auto spans = functions_.find(pathOf(sources_, file));
    if (spans == functions_.end()) return "";
    const auto next = spans->second.lower_bound(offset);
    return next == spans->second.end() || offset < next->second.begin ? "" : next->second.name;
  }

  std::string statementAt(clang::SourceLocation location) {
    if (!isUserCode(sources_, location)) return "";
    const auto [file, offset] = sources_.getDecomposedLoc(sources_.getFileLoc(location));
    const RawTokens& tokens = tokens_.try_emplace(file, sources_, language_, file).first->second;
    return tokens.statementAround(tokens.indexAt(offset));
  }

  const clang::SourceManager& sources_;
  const clang::LangOptions& language_;
  const FunctionSpans& functions_;
  std::map<clang::FileID, RawTokens> tokens_;
};

}  // namespace

FunctionSpans functionSpansOf(clang::ASTContext& context) {
  const clang::SourceManager& sources = context.getSourceManager();
  FunctionSpans spans;
  forEachUserFunction(context.getTranslationUnitDecl(), [&](const clang::FunctionDecl& function) {
    const auto [file, end] = sources.getDecomposedExpansionLoc(function.getEndLoc());
    spans[pathOf(sources, file)][end] = {sources.getDecomposedExpansionLoc(function.getBeginLoc()).second,
                                         function.getQualifiedNameAsString()};
  });
  return spans;
}

void addPlainFindings(const UnitResult& result, const clang::SourceManager& sources, const clang::LangOptions& language,
                      const FunctionSpans& functions, UnitReport& report) {
  for (const UnitNote& gap : result.gaps) report.gaps.push_back({placeOf(sources, gap.location), gap.message});
  if (result.findings.empty() && result.sites.empty()) return;

  Converter converter(sources, language, functions);
  clang::tidy::NoLintDirectiveHandler noLint;
  llvm::SmallVector<clang::tooling::Diagnostic, 0> unmatched;
  const clang::DiagnosticStorage noArguments{};
  const auto isSuppressed = [&](clang::SourceLocation location, llvm::StringRef check) {
    const clang::Diagnostic diagnostic(&sources.getDiagnostics(), location, 0, noArguments, "");
    return noLint.shouldSuppress(clang::DiagnosticsEngine::Warning, diagnostic, check, unmatched, /*AllowIO=*/true,
                                 /*EnableNoLintBlocks=*/true);
  };
  for (const UnitFinding& finding : result.findings) {
    const bool isSuppressedThere = finding.shownAt.isValid() && isSuppressed(finding.shownAt, finding.check->name);
    if (!isSuppressedThere && !isSuppressed(finding.location, finding.check->name))
      report.findings.push_back(converter.convert(finding));
  }
  // A NOLINTBEGIN with no end matters only in a file with findings, as in clang-tidy.
  const std::size_t nearFindings = unmatched.size();
  for (const UnitSite& site : result.sites)
    report.sites.emplace_back(converter.convert(site)).isSuppressed = isSuppressed(site.location, report::kSiteRule);
  unmatched.truncate(nearFindings);
  for (const clang::tooling::Diagnostic& error : unmatched) {
    report::Note& gap = report.gaps.emplace_back(report::Place{}, error.Message.Message);
    if (const auto file = sources.getFileManager().getOptionalFileRef(error.Message.FilePath)) {
      gap.place = placeOf(sources, sources.getComposedLoc(sources.translateFile(*file), error.Message.FileOffset));
    }
  }
}

}  // namespace tensor_tidy::driver
