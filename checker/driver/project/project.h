// Turns the paths and flags on the command line into units.
#pragma once

#include <llvm/Support/GlobPattern.h>

#include <set>

#include "checker/driver/command_line.h"
#include "checker/driver/project/changes.h"
#include "checker/driver/project/configuration.h"
#include "checker/driver/project/database.h"
#include "checker/driver/project/installed_libraries.h"
#include "checker/driver/unit.h"

namespace tensor_tidy::driver {

class Project {
 public:
  /// Fails on wrong usage: a path that does not exist, no C++ at all, a malformed database or configuration.
  static llvm::Expected<Project> open(const CommandLine& arguments, Configuration& configuration);

  const std::vector<Unit>& sources() const { return sources_; }

  /// The real paths of the headers that the command line names. They are checked through their includers.
  const std::set<std::string>& namedHeaders() const { return namedHeaders_; }

  /// The project's other sources, as far as they may include one of `headers`.
  llvm::Expected<std::vector<Unit>> includersOf(const std::set<std::string>& headers);

  /// The unit of any source in the project, named or not. None if it is excluded, or has no checks.
  llvm::Expected<std::optional<Unit>> unitOf(const std::string& file);

  /// The headers that would go unseen, each as a unit: those in the given folders that are not among `reached`, and
  /// the named ones that are not among `analysedInFull`.
  llvm::Expected<std::vector<Unit>> strayHeaders(const std::set<std::string>& reached,
                                                 const std::set<std::string>& analysedInFull);

  /// Whether the move brings a file's faults before a gate that did not see them.
  llvm::Expected<bool> bringsIntoView(const Move& move);

  /// The models that some source must load, for want of which the run would check less than the user believes.
  std::set<std::string> expectedModels() const;

  /// Files that cannot even be made into units.
  const std::vector<report::Note>& gaps() const { return gaps_; }

  /// Whether --exclude names the file or one of its folders.
  bool isExcluded(llvm::StringRef file) const;

 private:
  /// Where a file was found.
  struct Origin {
    std::string root;
    const Database* database = nullptr;
  };

  Project(const CommandLine& arguments, Configuration& configuration)
      : arguments_(&arguments), configuration_(&configuration) {}

  bool covers(const std::string& file) const;
  llvm::Error addPath(const std::string& path);
  llvm::Error addDatabase();
  llvm::Expected<Origin> originOf(const std::string& folder);
  llvm::Error addUnits(const std::string& file, const Origin& origin, std::vector<Unit>& units);
  llvm::Expected<Unit> makeUnit(const std::string& file, const Origin& origin, Command command, bool isExact,
                                const FileSettings& settings);

  const CommandLine* arguments_;
  Configuration* configuration_;
  std::vector<llvm::GlobPattern> excluded_;
  std::map<std::string, Database> databases_;
  std::map<std::string, InstalledLibraries> libraries_;
  std::map<std::string, Origin> sourceFiles_;
  std::map<std::string, Origin> headerFiles_;
  std::set<std::string> namedHeaders_;
  std::set<std::string> models_;
  std::vector<Unit> sources_;
  std::vector<report::Note> gaps_;
  bool hasChecks_ = false;
};

}  // namespace tensor_tidy::driver
