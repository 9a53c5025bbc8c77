// What .clang-tidy files and the command line say about a source file.
#pragma once

#include <clang-tidy/ClangTidyOptions.h>
#include <llvm/Support/Error.h>

#include <map>
#include <set>

#include "checker/driver/unit.h"

namespace tensor_tidy::driver {

struct FileSettings {
  clang::tidy::ClangTidyOptions options;
  std::set<std::string> enabled;
  std::set<std::string> promoted;  ///< By WarningsAsErrors.

  /// Whether the filters let through a header that goes by these names, the first of which is its real path.
  bool showsHeader(std::vector<std::string> names, const std::string& projectRoot) const;

  /// Drops the findings of checks that are off and all in headers that are filtered out, and promotes warnings.
  /// No filter hides a header that the command line names.
  void filter(UnitReport& report, const Unit& unit, const std::set<std::string>& namedHeaders) const;
};

class Configuration {
 public:
  /// `file` and `text` each replace the search for .clang-tidy files. `overrides` come last.
  static llvm::Expected<Configuration> create(const std::string& file, const std::string& text,
                                              clang::tidy::ClangTidyOptions overrides);

  llvm::Expected<const FileSettings*> settingsFor(llvm::StringRef folder);

 private:
  llvm::Expected<clang::tidy::ClangTidyOptions> fromFiles(llvm::StringRef folder) const;

  std::optional<clang::tidy::ClangTidyOptions> given_;
  clang::tidy::ClangTidyOptions overrides_;
  std::map<std::string, FileSettings, std::less<>> byFolder_;
};

}  // namespace tensor_tidy::driver
