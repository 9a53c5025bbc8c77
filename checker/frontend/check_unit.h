// The entry points of the analysis, shared by the binary and the plugin.
#pragma once

#include <clang/Basic/Diagnostic.h>
#include <clang/Basic/SourceLocation.h>

#include <string>
#include <vector>

#include "checker/analysis/options.h"
#include "checker/analysis/sites.h"
#include "checker/checks/registry.h"
#include "checker/ir/linkage.h"
#include "checker/ir/program.h"

namespace clang {
class ASTContext;
}

namespace tensor_tidy {

struct UnitNote {
  clang::SourceLocation location;
  std::string message;
};

struct UnitFinding {
  const CheckInfo* check = nullptr;
  clang::SourceLocation location;
  std::string message;
  std::vector<UnitNote> notes;
  /// Edits whose intent is certain, to be applied together. Anything less certain is a note.
  std::vector<clang::FixItHint> fix;
  /// The calls that make it a fault, outermost first. None when the code is wrong by itself.
  std::vector<clang::SourceLocation> callers = {};
  clang::SourceLocation shownAt = {};  ///< Valid when the finding is at a call, and the fault shows in another unit.
};

struct UnitSite {
  clang::SourceLocation location;
  std::string name;
  std::vector<Verdict> verdicts;
};

struct UnitResult {
  std::vector<UnitFinding> findings = {};
  std::vector<UnitSite> sites = {};
  /// What was not fully analysed, and why: a function over budget, an unreadable model.
  std::vector<UnitNote> gaps;
  /// Every model path that was tried, whether or not it exists: the findings depend on these files.
  std::vector<std::string> modelFiles;
  /// Those of the sites that Clang made nothing of, since they do not compile or are compiled out.
  std::vector<clang::SourceLocation> unreadSites = {};
  Linkage linkage = {};
  Program program = {};
};

/// Runs every check on the user's code in a parsed unit, which may hold compile errors.
UnitResult checkUnit(clang::ASTContext& context, const AnalysisOptions& options);

/// The same for a program that others have been linked into. Its findings have no fixes.
UnitResult checkLinked(const Program& program, const AnalysisOptions& options,
                       llvm::function_ref<clang::SourceLocation(Location)> toClang);

}  // namespace tensor_tidy
