#include "checker/frontend/check_unit.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

#include "checker/frontend/check_program.h"
#include "checker/frontend/lowering.h"

namespace tensor_tidy {
namespace {

/// Empty when any edit falls inside a macro, where it could change other uses.
std::vector<clang::FixItHint> toHints(const clang::ASTContext& context, const Lowering& lowering,
                                      llvm::ArrayRef<Edit> edits) {
  const auto inFile = [&](SourceRange range) {
    return clang::Lexer::makeFileCharRange(
        clang::CharSourceRange::getTokenRange(lowering.toClang(range.begin), lowering.toClang(range.end)),
        context.getSourceManager(), context.getLangOpts());
  };
  std::vector<clang::FixItHint> hints;
  for (const Edit& edit : edits) {
    const clang::CharSourceRange range = inFile(edit.range);
    std::string text = edit.text;
    if (edit.quoted.begin != 0) {
      if (inFile(edit.quoted).isInvalid()) return {};
      text.insert(0,
                  clang::Lexer::getSourceText(inFile(edit.quoted), context.getSourceManager(), context.getLangOpts()));
    }
    if (range.isInvalid()) return {};
    if (edit.kind == Edit::Kind::Replace) {
      hints.push_back(clang::FixItHint::CreateReplacement(range, text));
    } else {
      const bool isBefore = edit.kind == Edit::Kind::InsertBefore;
      hints.push_back(clang::FixItHint::CreateInsertion(isBefore ? range.getBegin() : range.getEnd(), text));
    }
  }
  return hints;
}

std::vector<UnitNote> toNotes(const Lowering& lowering, llvm::ArrayRef<Note> notes) {
  std::vector<UnitNote> converted;
  for (const Note& note : notes) {
    if (note.location != 0) converted.push_back({lowering.toClang(note.location), note.message});
  }
  return converted;
}

UnitResult run(clang::ASTContext& context, const AnalysisOptions& options) {
  ModelFiles models(options);
  const std::vector<std::unique_ptr<LibraryModel>> libraries = makeLibraries(models);
  const std::vector<LibraryModel*> pointers = pointersIn(libraries);
  const Lowering lowering(context, pointers);
  ProgramResult checked = checkProgram(lowering.program(), options, pointers);
  llvm::append_range(checked.gaps, models.failures());

  UnitResult result{.gaps = toNotes(lowering, checked.gaps), .modelFiles = models.pathsTried()};
  for (const Fault& fault : checked.faults) {
    const Finding& finding = fault.finding;
    result.findings.push_back({findCheck(finding.check), lowering.toClang(finding.location), finding.message,
                               toNotes(lowering, finding.notes), toHints(context, lowering, finding.fix)});
    for (const UnitNote& call : toNotes(lowering, fault.calls)) result.findings.back().callers.push_back(call.location);
  }
  llvm::sort(result.findings, [&](const UnitFinding& a, const UnitFinding& b) {
    if (a.location == b.location) return std::tie(a.check, a.message) < std::tie(b.check, b.message);
    return context.getSourceManager().isBeforeInTranslationUnit(a.location, b.location);
  });
  for (Site& site : checked.sites)
    result.sites.push_back({lowering.toClang(site.location), std::move(site.name), std::move(site.verdicts)});
  return result;
}

}  // namespace

UnitResult checkUnit(clang::ASTContext& context, const AnalysisOptions& options) {
  UnitResult result;
  runOnLargeStack([&] { result = run(context, options); });
  return result;
}

}  // namespace tensor_tidy
