// Finds the sources that define what a unit calls, and parses those that the run has not.
#pragma once

#include "checker/driver/link/name_index.h"
#include "checker/driver/project/project.h"
#include "checker/driver/schedule/scheduler.h"

namespace tensor_tidy::driver {

/// A call is followed through this many files. Past that, or past that many files for one unit, it has no body.
constexpr int kMostFilesDeep = 3;
constexpr size_t kMostFilesLinked = 32;

class Resolver {
 public:
  using Reports = std::map<size_t, UnitReport>;
  using Definers = std::map<size_t, std::vector<const UnitReport*>>;

  Resolver(Project& project, const Cache& cache, Scheduler::Settings settings);

  /// For each unit that needs any, the sources to link with it, nearest call first. They live as long as this does.
  llvm::Expected<Definers> resolve(const std::vector<Unit>& units, const Reports& reports);

 private:
  using Overlay = decltype(Unit::overlay);
  using Source = std::pair<std::string, Overlay>;

  /// An import of `importer`, which is the unit itself or a source that it has been linked with.
  struct Search {
    size_t unit;
    const UnitReport* importer;
    const Import* import;
    std::vector<std::string> candidates = {};
  };

  std::vector<std::string> candidatesFor(const Search& search, const std::string& root);
  llvm::Error parse(const std::set<Source>& sources);
  /// Null if none of the candidates defines it, or if two do that are equally near.
  const UnitReport* choose(const Search& search, const Overlay& overlay) const;

  Project& project_;
  const Cache& cache_;
  Scheduler::Settings settings_;
  std::map<std::string, NameIndex> indices_;
  std::map<Source, UnitReport> parsed_;
};

}  // namespace tensor_tidy::driver
