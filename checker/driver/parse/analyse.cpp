#include <clang/AST/ASTConsumer.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>

#include "checker/driver/parse/compiler.h"
#include "checker/driver/parse/jobs.h"
#include "checker/driver/parse/lean_parse.h"
#include "checker/driver/parse/linked.h"
#include "checker/driver/parse/plain_findings.h"
#include "checker/driver/parse/preamble_fit.h"
#include "checker/driver/parse/preludes.h"
#include "checker/driver/parse/repairs.h"
#include "checker/driver/parse/unseen_code.h"
#include "checker/plugin/run_checks.h"
#include "checker/report/files.h"

namespace tensor_tidy::driver {
namespace {

class LeanAction : public clang::ASTFrontendAction {
 public:
  explicit LeanAction(const Observations& observations) : observations_(observations) {}

 private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance&, llvm::StringRef) override {
    return makeLeanConsumer(observations_);
  }

  const Observations& observations_;
};

/// A preamble only adds names, and past the last of its includes it has left the state that a plain parse would have.
bool mayHaveCaused(const Preamble& preamble, const CompileError& error, const Observations& seen,
                   const clang::SourceManager& sources) {
  const auto isInPreamble = [&](const LibraryInclude& include) {
    return llvm::is_contained(preamble.recipe.headers, include.path);
  };
  const bool isEarly = llvm::any_of(llvm::drop_begin(seen.reach.includes, error.libraryIncludes), isInPreamble);
  return seen.undefinedLibraryMacro || !isUserCode(sources, error.location) || (isEarly && !error.isUnknownName);
}

/// Why the unit may mean something else on this preamble than without it, or null.
const char* doubtAbout(const Preamble& preamble, const Observations& seen, const clang::SourceManager& sources) {
  if (seen.sawPreambleEarly) return "it uses a macro of the preamble before including it";
  if (!fits(preamble, seen.reach)) return "its includes depend on the libraries' macros";
  // With a header missing there are errors either way.
  if (!seen.reach.missing.empty()) return nullptr;
  if (!preamble.gaps.empty())
    return preamble.recipe.macros.empty() ? nullptr : "its macros may have broken the preamble";
  const bool suspect = !seen.errors.empty() && mayHaveCaused(preamble, seen.errors.front(), seen, sources);
  return suspect ? "it does not compile on the preamble" : nullptr;
}

/// Each round costs a whole parse, and most repairs are in headers that have nothing to do with tensors.
bool isWorthRepairing(const std::vector<report::Edit>& repairs, const UnitResult& result,
                      const std::vector<clang::SourceLocation>& dropped, const Amendments& earlier,
                      const clang::SourceManager& sources) {
  if (!dropped.empty() && dropped.size() < earlier.droppedSites) return true;
  std::set<std::string> files{pathOf(sources, sources.getMainFileID())};
  for (const UnitSite& site : result.sites) {
    if (earlier.repairs.empty()) files.insert(pathOf(sources, sources.getFileID(site.location)));
  }
  return llvm::any_of(repairs, [&](const report::Edit& repair) { return files.contains(repair.path); });
}

}  // namespace

llvm::Expected<Outcome> analyseUnit(Unit unit, HeaderIndex* headers, Amendments& amendments, const PreambleChain& chain,
                                    const Store& store) {
  unit.flags.macros.insert(amendments.switches.begin(), amendments.switches.end());
  const bool isRepaired = !amendments.repairs.empty();
  Outcome outcome;
  if (!chain.empty()) outcome.preamble = chain.back()->id;
  Compiler compiler(unit, headers, chain.empty() ? "" : store.pathOf(outcome.preamble));
  compiler.addGpuPrelude();
  compiler.addPrelude("stand-ins", unknownTypePrelude() + amendments.standIns + (isRepaired ? repairPrelude() : ""));
  const Observations& seen = compiler.observations();
  auto& action = *new LeanAction(seen);
  if (llvm::Error error = compiler.begin(action)) return error;
  RepairedText text(compiler.instance().getPreprocessor(), amendments.repairs);
  if (llvm::Error error = action.Execute()) return error;

  clang::ASTContext& context = compiler.instance().getASTContext();
  std::vector<report::Edit> repairs;
  if (!seen.reach.includes.empty()) repairs = findRepairs(context, seen.errors);
  text.restore();
  UnitReport& report = outcome.report;
  std::vector<report::Note> flaws;
  for (const Preamble* preamble : chain) {
    const char* doubt = isRepaired ? nullptr : doubtAbout(*preamble, seen, context.getSourceManager());
    if (doubt != nullptr) return report::failure(doubt);
    llvm::append_range(flaws, preamble->gaps);
  }
  if (!isRepaired) {
    amendments.gaps = compiler.gaps();
    amendments.compileErrors = compiler.errors();
  }
  report.compileErrors = amendments.compileErrors;
  llvm::append_range(flaws, amendments.gaps);
  llvm::append_range(report.missingLibraries, seen.missingLibraries);
  for (const LibraryInclude& include : seen.reach.includes) std::erase(report.missingLibraries, include.library);
  report.files = seen.reach.files;

  if (!seen.missingHeaders.empty()) unit.analysis.missingHeader = seen.missingHeaders.front();
  const UnitResult result = runChecks(context, unit.analysis);
  const std::vector<clang::SourceLocation> dropped = droppedSites(result, seen);
  const bool isUnseen =
      !dropped.empty() || seen.mayHaveSkippedASite || seen.sawWideText || lacksTensorLibrary(seen, context);
  (isUnseen ? report.gaps : report.harmlessGaps) = std::move(flaws);
  if (!dropped.empty())
    report.gaps.push_back({placeOf(context.getSourceManager(), dropped.front()), "this site does not compile"});
  if (isWorthRepairing(repairs, result, dropped, amendments, context.getSourceManager()))
    llvm::append_range(amendments.repairs, repairs);
  amendments.droppedSites = dropped.size();
  const FunctionSpans functions = functionSpansOf(context);
  addPlainFindings(result, context.getSourceManager(), context.getLangOpts(), functions, report);
  report.models = result.modelFiles;
  for (const std::string& model : llvm::concat<const std::string>(result.modelFiles, unit.analysis.models)) {
    compiler.dependOn(model);
  }
  outcome.dependencies = compiler.dependencies();
  report.program = storeProgram(result, functions, outcome.dependencies.inputs, store);
  return outcome;
}

}  // namespace tensor_tidy::driver
