#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Lex/Preprocessor.h>

#include <list>

#include "checker/driver/parse/compiler.h"
#include "checker/driver/parse/jobs.h"
#include "checker/driver/parse/library_switches.h"
#include "checker/driver/parse/preludes.h"
#include "checker/driver/project/file_tree.h"

namespace tensor_tidy::driver {
namespace {

namespace scan = clang::dependency_directives_scan;

bool isStandardHeader(llvm::StringRef path) {
  return path.contains("/include/c++/") || path.contains("-gnu/c++/") || path.contains("/lib/clang/");
}

class DirectivesOnly : public clang::DependencyDirectivesGetter {
 public:
  DirectivesOnly(clang::CompilerInstance& instance, std::vector<llvm::StringRef>& texts)
      : instance_(instance), texts_(texts) {}

  std::unique_ptr<DependencyDirectivesGetter> cloneFor(clang::FileManager&) override {
    return std::make_unique<DirectivesOnly>(instance_, texts_);
  }

  std::optional<llvm::ArrayRef<scan::Directive>> operator()(clang::FileEntryRef file) override {
    Scanned& scanned = scanned_.emplace_back();
    if (isStandardHeader(file.getName()) || libraryOf(file.getName()) != Library::None) {
      scanned.directives.emplace_back(scan::pp_eof, llvm::ArrayRef<scan::Token>());
      return scanned.directives;
    }
    const std::optional<llvm::MemoryBufferRef> buffer = instance_.getSourceManager().getMemoryBufferForFileOrNone(file);
    if (!buffer) return std::nullopt;
    texts_.push_back(buffer->getBuffer());
    if (clang::scanSourceForDependencyDirectives(texts_.back(), scanned.tokens, scanned.directives))
      return std::nullopt;
    return scanned.directives;
  }

 private:
  struct Scanned {
    llvm::SmallVector<scan::Token, 0> tokens;
    llvm::SmallVector<scan::Directive, 0> directives;
  };

  clang::CompilerInstance& instance_;
  std::vector<llvm::StringRef>& texts_;
  std::list<Scanned> scanned_;
};

class SkippedText : public clang::PPCallbacks {
 public:
  SkippedText(const clang::Preprocessor& preprocessor, std::vector<std::string>& texts)
      : preprocessor_(preprocessor), texts_(texts) {}

  void SourceRangeSkipped(clang::SourceRange range, clang::SourceLocation) override {
    const clang::SourceManager& sources = preprocessor_.getSourceManager();
    if (!isUserCode(sources, range.getBegin())) return;
    // A skipped #else means nothing without its #if.
    const bool isElse =
        lastElse_.isValid() && range.getBegin() < lastElse_ && lastElse_ < range.getEnd() && itsIf_ < range.getBegin();
    if (isElse) range.setBegin(itsIf_);
    const llvm::StringRef text =
        clang::Lexer::getSourceText(clang::CharSourceRange::getCharRange(range), sources, preprocessor_.getLangOpts());
    texts_.push_back((isElse ? "#" : "") + text.str());
  }

  void Else(clang::SourceLocation location, clang::SourceLocation itsIf) override {
    lastElse_ = location;
    itsIf_ = itsIf;
  }

 private:
  const clang::Preprocessor& preprocessor_;
  std::vector<std::string>& texts_;
  clang::SourceLocation lastElse_;
  clang::SourceLocation itsIf_;
};

/// A macro that the project defines, even as 0, is its own choice.
Macros switchesToDefine(llvm::ArrayRef<std::string> skipped, const Reach& reach, clang::Preprocessor& preprocessor) {
  std::set<Library> reached;
  for (const LibraryInclude& include : reach.includes) reached.insert(include.library);
  Macros macros;
  for (const llvm::StringRef text : skipped) {
    for (const std::string& name : librarySwitches(text, reached)) {
      if (!preprocessor.getIdentifierInfo(name)->hadMacroDefinition()) macros[name] = " 1";
    }
  }
  return macros;
}

}  // namespace

llvm::Expected<Scan> scanUnit(const Unit& unit, HeaderIndex* headers) {
  Compiler compiler(unit, headers, "");
  clang::PreprocessOnlyAction action;
  if (llvm::Error error = compiler.begin(action)) return error;
  std::vector<llvm::StringRef> texts;
  DirectivesOnly directives(compiler.instance(), texts);
  clang::Preprocessor& preprocessor = compiler.instance().getPreprocessor();
  preprocessor.setDependencyDirectivesGetter(directives);
  std::vector<std::string> skipped;
  if (unit.hasNoFlags) preprocessor.addPPCallbacks(std::make_unique<SkippedText>(preprocessor, skipped));
  if (llvm::Error error = action.Execute()) return error;

  Scan scan;
  scan.reach = compiler.observations().reach;
  if (const Macros switches = switchesToDefine(skipped, scan.reach, preprocessor); !switches.empty()) {
    Unit switchedOn = unit;
    switchedOn.flags.macros.insert(switches.begin(), switches.end());
    llvm::Expected<Scan> again = scanUnit(switchedOn, headers);
    if (again) again->amendments.switches.insert(switches.begin(), switches.end());
    return again;
  }
  // Whatever a missing header would bring, code that names neither a library nor a site has no site.
  const Observations& seen = compiler.observations();
  scan.mayUseTensors = !scan.reach.includes.empty() || !seen.missingLibraries.empty() || texts.empty() ||
                       llvm::any_of(texts, namesTensorLibrary) ||
                       (!seen.missingHeaders.empty() && llvm::any_of(texts, namesASite));
  if (!scan.reach.missing.empty()) {
    scan.amendments.standIns =
        standInMacros(texts, [&](llvm::StringRef name) { return preprocessor.isMacroDefined(name); });
  }
  if (unit.search != ProjectSearch::Never) scan.amendments.standIns += forgottenIncludes(texts);
  if (!scan.mayUseTensors) scan.dependencies = compiler.dependencies();
  return scan;
}

}  // namespace tensor_tidy::driver
