#include "checker/driver/parse/include_tracker.h"

#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/StringExtras.h>

#include "checker/driver/parse/umbrellas.h"
#include "checker/driver/project/file_tree.h"
#include "checker/driver/project/installed_libraries.h"
#include "checker/report/files.h"

namespace tensor_tidy::driver {
namespace {

class IncludeTracker : public clang::PPCallbacks {
 public:
  IncludeTracker(clang::Preprocessor& preprocessor, Macros macros, Observations& observations)
      : preprocessor_(preprocessor),
        sources_(preprocessor.getSourceManager()),
        macros_(std::move(macros)),
        observations_(observations) {}

  bool FileNotFound(llvm::StringRef) override { return true; }

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason, clang::SrcMgr::CharacteristicKind kind,
                        clang::FileID, clang::SourceLocation) override {
    std::string path = pathOf(sources_, file);
    inLibrary_ = libraryOf(path) != Library::None;
    if (reason == LexedFileChangeReason::EnterFile && !clang::SrcMgr::isSystem(kind) && !path.empty() &&
        !path.starts_with("/<") && (!inLibrary_ || file == sources_.getMainFileID())) {
      if (isWideText(sources_.getBufferData(file))) {
        observations_.sawWideText = true;
        observations_.reach.missing.push_back(
            {{.path = realPath(path), .line = 1, .sourceLine = ""},
             "cannot read this encoding; save the file as UTF-8, or as UTF-16 with a byte order mark"});
      }
      observations_.reach.files.push_back(std::move(path));
    }
  }

  void InclusionDirective(clang::SourceLocation hash, const clang::Token&, llvm::StringRef name, bool,
                          clang::CharSourceRange, clang::OptionalFileEntryRef file, llvm::StringRef, llvm::StringRef,
                          const clang::Module*, bool, clang::SrcMgr::CharacteristicKind kind) override {
    if (!file) {
      observations_.reach.missing.push_back({placeOf(sources_, hash), "cannot find the header '" + name.str() + "'"});
      observations_.missingHeaders.push_back(name.str());
      noteMissingLibrary(hash, name);
      return;
    }
    sawSystemHeader_ = sawSystemHeader_ || clang::SrcMgr::isSystem(kind);
    if (inLibrary_) return;
    llvm::SmallString<256> absolute = file->getName();
    sources_.getFileManager().makeAbsolutePath(absolute);
    const std::string path = report::absolutePath(absolute, "/");
    const Library library = libraryOf(path);
    std::vector<LibraryInclude>& includes = observations_.reach.includes;
    if (library != Library::None && llvm::none_of(includes, [&](const auto& seen) { return seen.path == path; })) {
      includes.push_back({path, library, macros_});
    }
  }

  void SourceRangeSkipped(clang::SourceRange range, clang::SourceLocation) override {
    if (inLibrary_ || sources_.isInSystemHeader(range.getBegin())) return;
    observations_.skipped.push_back(range);
    if (observations_.missingHeaders.empty()) return;
    const llvm::StringRef text =
        clang::Lexer::getSourceText(clang::CharSourceRange::getCharRange(range), sources_, preprocessor_.getLangOpts());
    if (hangsOnAnUndefinedMacro(text.split('\n').first) && namesASite(text)) observations_.mayHaveSkippedASite = true;
  }

  void MacroDefined(const clang::Token& name, const clang::MacroDirective* directive) override {
    if (isProjectText(name)) macros_[name.getIdentifierInfo()->getName().str()] = spell(*directive->getMacroInfo());
  }

  void MacroUndefined(const clang::Token& name, const clang::MacroDefinition& macro,
                      const clang::MacroDirective*) override {
    if (!isProjectText(name)) return;
    macros_.erase(name.getIdentifierInfo()->getName().str());
    observations_.undefinedLibraryMacro = observations_.undefinedLibraryMacro || isFromPreamble(macro);
    noteUse(name, macro, /*tested=*/false);
  }

  void MacroExpands(const clang::Token& name, const clang::MacroDefinition& macro, clang::SourceRange,
                    const clang::MacroArgs*) override {
    noteUse(name, macro, /*tested=*/preprocessor_.isParsingIfOrElifDirective());
  }
  void Defined(const clang::Token& name, const clang::MacroDefinition& macro, clang::SourceRange) override {
    noteUse(name, macro, /*tested=*/true);
  }
  void Ifdef(clang::SourceLocation, const clang::Token& name, const clang::MacroDefinition& macro) override {
    noteUse(name, macro, /*tested=*/true);
  }
  void Ifndef(clang::SourceLocation, const clang::Token& name, const clang::MacroDefinition& macro) override {
    noteUse(name, macro, /*tested=*/true);
  }

 private:
  /// One that a project's header might define: names that begin with `_` are the compiler's.
  bool hangsOnAnUndefinedMacro(llvm::StringRef directive) const {
    llvm::SmallVector<llvm::StringRef> words;
    llvm::SplitString(directive.split("//").first.split("/*").first, words, " \t\r#!&|()<>=+-*");
    return words.size() > 1 && llvm::any_of(llvm::drop_begin(words), [&](llvm::StringRef word) {
             return llvm::isAlpha(word.front()) && word != "defined" && !preprocessor_.isMacroDefined(word);
           });
  }

  void noteMissingLibrary(clang::SourceLocation where, llvm::StringRef name) {
    const Library library = libraryIncludedBy(name);
    if (library == Library::None) return;
    const llvm::StringRef main = mainHeaderOf(library);
    if (isSlowUmbrella(("/" + name).str()) || name.ends_with(main) ||
        !preprocessor_.LookupFile(where, main, /*isAngled=*/true, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr,
                                  nullptr, nullptr)) {
      observations_.missingLibraries.insert(library);
    }
  }

  bool isProjectText(const clang::Token& token) const {
    const clang::SourceLocation location = token.getLocation();
    return !inLibrary_ && location.isFileID() && !sources_.isInSystemHeader(location) &&
           sources_.getFileID(location) != preprocessor_.getPredefinesFileID();
  }

  bool isFromPreamble(const clang::MacroDefinition& macro) const {
    const clang::MacroInfo* info = macro.getMacroInfo();
    return info != nullptr && info->getDefinitionLoc().isValid() &&
           sources_.isLoadedSourceLocation(info->getDefinitionLoc());
  }

  void noteUse(const clang::Token& name, const clang::MacroDefinition& macro, bool tested) {
    if (!isFromPreamble(macro) || !isProjectText(name)) return;
    const std::string path = pathOf(sources_, sources_.getFileID(macro.getMacroInfo()->getDefinitionLoc()));
    if (path.empty()) return;  // Built in.
    const Library library = libraryOf(path);
    const std::vector<LibraryInclude>& includes = observations_.reach.includes;
    const bool early = library == Library::None
                           ? tested && !sawSystemHeader_ && includes.empty()
                           : llvm::none_of(includes, [&](const auto& seen) { return seen.library == library; });
    observations_.sawPreambleEarly = observations_.sawPreambleEarly || early;
  }

  /// The parameters with no blank among them, then one blank, then the body.
  std::string spell(const clang::MacroInfo& macro) const {
    std::string text;
    if (macro.isFunctionLike()) {
      llvm::ListSeparator comma(",");
      text = "(";
      for (const clang::IdentifierInfo* parameter : macro.params()) {
        text += comma;
        text += parameter->isStr("__VA_ARGS__") ? "..." : parameter->getName();
      }
      text += macro.isGNUVarargs() ? "...)" : ")";
    }
    text += ' ';
    for (const clang::Token& token : macro.tokens()) {
      if (token.hasLeadingSpace() && text.back() != ' ') text += ' ';
      text += preprocessor_.getSpelling(token);
    }
    return text;
  }

  clang::Preprocessor& preprocessor_;
  const clang::SourceManager& sources_;
  Macros macros_;
  Observations& observations_;
  bool inLibrary_ = false;
  bool sawSystemHeader_ = false;
};

}  // namespace

void trackIncludes(clang::Preprocessor& preprocessor, const Macros& macros, Observations& observations) {
  preprocessor.addPPCallbacks(std::make_unique<IncludeTracker>(preprocessor, macros, observations));
}

}  // namespace tensor_tidy::driver
