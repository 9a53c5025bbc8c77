// Runs Clang's front end on a unit, so that no error stops it and all that it reads is recorded.
#pragma once

#include <clang/Basic/SourceLocation.h>
#include <llvm/ADT/IntrusiveRefCntPtr.h>
#include <llvm/Support/Error.h>

#include <memory>
#include <set>

#include "checker/driver/parse/reach.h"

namespace clang {
class CompilerInstance;
class FrontendAction;
}  // namespace clang

namespace tensor_tidy::driver {

class RecordingFiles;

struct CompileError {
  clang::SourceLocation location;
  std::string message;
  size_t libraryIncludes = 0;  ///< How many came before it.
  bool isUnknownName = false;
};

/// What the preprocessor and the diagnostics have shown so far.
struct Observations {
  Reach reach;
  std::vector<CompileError> errors;
  /// The unit saw a preamble's macro before the #include that brings it, so a plain parse may differ.
  bool sawPreambleEarly = false;
  /// The unit took a library's macro away, which a later header might have put back.
  bool undefinedLibraryMacro = false;
  /// The names in the #includes that found no file.
  std::vector<std::string> missingHeaders;
  /// The user's text that an #if left out.
  std::vector<clang::SourceRange> skipped;
  /// An #if that left out a site tests a macro which a missing header may define.
  bool mayHaveSkippedASite = false;
  bool sawWideText = false;
  /// Those of which a header was not found, and either it is a main one or the main ones are absent too.
  std::set<Library> missingLibraries;
};

/// For one use in a worker process, which ends without freeing it.
class Compiler {
 public:
  /// `preamble` is the path of a precompiled header, or empty.
  Compiler(const Unit& unit, HeaderIndex* headers, const std::string& preamble);

  /// Text that is read before the unit, as a system header.
  void addPrelude(const std::string& name, const std::string& text);
  /// What the compiler of a CUDA or HIP file declares by itself.
  void addGpuPrelude();
  /// Text that is read in place of the unit's file.
  void replaceSource(const std::string& text);

  /// Sets up the preprocessor and, if the action wants one, the AST.
  llvm::Error begin(clang::FrontendAction& action);

  clang::CompilerInstance& instance() { return *instance_; }
  const Observations& observations() const { return observations_; }
  /// The missing headers and the compile errors, in few lines.
  std::vector<report::Note> gaps() const;
  std::vector<report::Note> errors() const;
  void dependOn(const std::string& path);
  Dependencies dependencies() const;

 private:
  void searchProject();

  const Unit& unit_;
  RecordingFiles* files_;
  clang::CompilerInstance* instance_ = nullptr;
  Observations observations_;
};

/// The file, line and column at which the user would look for `location`.
report::Place placeOf(const clang::SourceManager& sources, clang::SourceLocation location);

/// Absolute. Empty for text that is in no file.
std::string pathOf(const clang::SourceManager& sources, clang::FileID file);

}  // namespace tensor_tidy::driver
