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

using Locator = llvm::function_ref<clang::SourceLocation(Location)>;

std::vector<UnitNote> toNotes(Locator toClang, llvm::ArrayRef<Note> notes) {
  std::vector<UnitNote> converted;
  for (const Note& note : notes) {
    if (toClang(note.location).isValid()) converted.push_back({toClang(note.location), note.message});
  }
  return converted;
}

/// The libraries' models, for one program.
class Checker {
 public:
  explicit Checker(const AnalysisOptions& options) : options_(options), models_(options) {}

  std::vector<LibraryModel*> libraries() const { return pointersIn(libraries_); }

  UnitResult check(const Program& program, Locator toClang,
                   llvm::function_ref<std::vector<clang::FixItHint>(llvm::ArrayRef<Edit>)> toFix) {
    ProgramResult checked = checkProgram(program, options_, libraries());
    llvm::append_range(checked.gaps, models_.failures());
    UnitResult result{.gaps = toNotes(toClang, checked.gaps),
                      .modelFiles = models_.pathsTried(),
                      .linkage = std::move(checked.linkage)};
    for (const Fault& fault : checked.faults) {
      const Finding& finding = fault.finding;
      UnitFinding& found =
          result.findings.emplace_back(findCheck(finding.check), toClang(finding.location), finding.message,
                                       toNotes(toClang, finding.notes), toFix(finding.fix));
      for (const UnitNote& call : toNotes(toClang, fault.calls)) found.callers.push_back(call.location);
      found.shownAt = toClang(fault.shownAt);
    }
    for (Site& site : checked.sites)
      result.sites.push_back({toClang(site.location), std::move(site.name), std::move(site.verdicts)});
    return result;
  }

 private:
  const AnalysisOptions& options_;
  ModelFiles models_;
  std::vector<std::unique_ptr<LibraryModel>> libraries_ = makeLibraries(models_);
};

}  // namespace

UnitResult checkUnit(clang::ASTContext& context, const AnalysisOptions& options) {
  UnitResult result;
  runOnLargeStack([&] {
    Checker checker(options);
    const std::vector<LibraryModel*> libraries = checker.libraries();
    Lowering lowering(context, libraries, options.missingHeader);
    result = checker.check(
        lowering.program(), [&](Location location) { return lowering.toClang(location); },
        [&](llvm::ArrayRef<Edit> edits) { return toHints(context, lowering, edits); });
    for (const UnreadName& name : lowering.program().unreadNames) {
      if (!name.isInTemplate) result.unreadSites.push_back(lowering.toClang(name.location));
    }
    result.program = lowering.takeProgram();
  });
  llvm::sort(result.findings, [&](const UnitFinding& a, const UnitFinding& b) {
    if (a.location == b.location) return std::tie(a.check, a.message) < std::tie(b.check, b.message);
    return context.getSourceManager().isBeforeInTranslationUnit(a.location, b.location);
  });
  return result;
}

UnitResult checkLinked(const Program& program, const AnalysisOptions& options, Locator toClang) {
  UnitResult result;
  const auto noFix = [](llvm::ArrayRef<Edit>) { return std::vector<clang::FixItHint>(); };
  runOnLargeStack([&] { result = Checker(options).check(program, toClang, noFix); });
  return result;
}

}  // namespace tensor_tidy
