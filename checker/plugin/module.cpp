// The clang-tidy module: one thin check for each name in the registry, over one shared run for each unit.
#include <clang-tidy/ClangTidyCheck.h>
#include <clang-tidy/ClangTidyModule.h>
#include <clang-tidy/GlobList.h>
#include <clang/ASTMatchers/ASTMatchFinder.h>
#include <llvm/Support/FileSystem.h>

#include "checker/plugin/check_options.h"
#include "checker/plugin/run_checks.h"
#include "checker/report/files.h"

namespace tensor_tidy {
namespace {

using clang::tidy::ClangTidyContext;

/// Shared by the checks of one unit, and destroyed with them.
using SharedResult = std::optional<UnitResult>;

/// Whether nothing that reads the AST is enabled but our checks.
bool runsAlone(const ClangTidyContext& context) {
  const std::string checks = context.getOptions().Checks.value_or("");
  const clang::tidy::GlobList globs(checks);
  for (const auto& glob : llvm::reverse(globs.getItems())) {
    if (!glob.IsPositive && glob.Text == "*") return true;
    if (glob.IsPositive && !glob.Text.starts_with("tensor-") && !glob.Text.starts_with("clang-diagnostic-")) break;
  }
  return false;
}

class TensorCheck : public clang::tidy::ClangTidyCheck {
 public:
  TensorCheck(llvm::StringRef name, ClangTidyContext* context, std::shared_ptr<SharedResult> result)
      : ClangTidyCheck(name, context), context_(*context), info_(findCheck(name)), result_(std::move(result)) {
    // This is how --verify-config learns of an option.
    if (llvm::StringSet<>* known = context->getOptionsCollector()) {
      known->insert(kDevicesOption);
      known->insert(kModelsOption);
    }
  }

  bool isLanguageVersionSupported(const clang::LangOptions& language) const override { return language.CPlusPlus; }

  void registerMatchers(clang::ast_matchers::MatchFinder* finder) override {
    finder->addMatcher(clang::ast_matchers::translationUnitDecl(), this);
  }

  void check(const clang::ast_matchers::MatchFinder::MatchResult& match) override {
    if (!*result_) *result_ = analyse(*match.Context);
    for (const UnitFinding& finding : (*result_)->findings) {
      if (finding.check != info_) continue;
      diag(finding.location, "%0") << finding.message << finding.fix;
      for (const UnitNote& note : finding.notes) diag(note.location, "%0", clang::DiagnosticIDs::Note) << note.message;
    }
  }

 private:
  UnitResult analyse(clang::ASTContext& unit) {
    llvm::SmallString<256> workingFolder;
    std::ignore = llvm::sys::fs::current_path(workingFolder);
    const std::string buildFolder = report::absolutePath(context_.getCurrentBuildDirectory(), workingFolder);
    const std::string source = report::absolutePath(context_.getCurrentFile(), buildFolder);
    AnalysisOptions options;
    llvm::Error error = llvm::joinErrors(checkSpelling(context_.getOptions()),
                                         analysisOptions(context_.getOptions(), source, buildFolder).moveInto(options));
    for (const std::string& model : options.models) error = llvm::joinErrors(std::move(error), checkModel(model));
    if (error) configurationDiag("%0", clang::DiagnosticIDs::Error) << llvm::toString(std::move(error));
    UnitResult result = runChecks(unit, options);
    for (const UnitNote& gap : result.gaps) {
      const clang::SourceManager& sources = unit.getSourceManager();
      diag(gap.location.isValid() ? gap.location : sources.getLocForStartOfFile(sources.getMainFileID()),
           "not fully analysed: %0")
          << gap.message;
    }
    // The matchers would now walk all of LibTorch, for nobody.
    if (runsAlone(context_)) unit.setTraversalScope({});
    return result;
  }

  ClangTidyContext& context_;
  const CheckInfo* info_;
  std::shared_ptr<SharedResult> result_;
};

class TensorModule : public clang::tidy::ClangTidyModule {
 public:
  void addCheckFactories(clang::tidy::ClangTidyCheckFactories& factories) override {
    const auto current = std::make_shared<std::weak_ptr<SharedResult>>();
    for (const CheckInfo& check : allChecks()) {
      factories.registerCheckFactory(check.name, [current](llvm::StringRef name, ClangTidyContext* context) {
        std::shared_ptr<SharedResult> result = current->lock();
        if (!result) *current = result = std::make_shared<SharedResult>();
        return std::make_unique<TensorCheck>(name, context, std::move(result));
      });
    }
  }

  /// Errors are promoted warnings, because clang-tidy applies no fix after a real error.
  clang::tidy::ClangTidyOptions getModuleOptions() override {
    std::vector<llvm::StringRef> errors;
    for (const CheckInfo& check : allChecks()) {
      if (check.severity == Severity::Error) errors.emplace_back(check.name);
    }
    clang::tidy::ClangTidyOptions options;
    options.WarningsAsErrors = llvm::join(errors, ",");
    return options;
  }
};

const clang::tidy::ClangTidyModuleRegistry::Add<TensorModule> kRegistration("tensor-module", "Checks tensor memory");

}  // namespace
}  // namespace tensor_tidy
