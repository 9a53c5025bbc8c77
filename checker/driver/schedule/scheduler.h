// Takes units through the result cache, the scan, shared preambles and the analysis.
#pragma once

#include <llvm/ADT/ArrayRef.h>

#include <functional>
#include <map>
#include <optional>
#include <set>

#include "checker/driver/cache/store.h"
#include "checker/driver/parse/jobs.h"
#include "checker/driver/schedule/preamble_catalog.h"
#include "checker/driver/schedule/workers.h"

namespace tensor_tidy::driver {

class Scheduler {
 public:
  struct Settings {
    WorkerLimits limits;
    bool progress = false;   ///< One line on the terminal, rewritten as files finish.
    bool verbose = false;    ///< A line for each step.
    bool parsesAll = false;  ///< Those that name no tensor library too, since others call them.
  };

  /// Given the files that a unit reaches and whether it misses a header, says whether to check it.
  using Selection = std::function<bool(const std::vector<std::string>& files, bool incomplete)>;
  static bool everyUnit(const std::vector<std::string>&, bool) { return true; }

  /// The reports of the selected units, by their place in `units`.
  struct Results {
    std::map<size_t, UnitReport> reports;
    std::set<std::string> reached;  ///< By any unit, selected or not.
    unsigned fromCache = 0;
  };

  /// A scheduler remembers what it has seen of the file system, so it serves one call.
  static Results check(const std::vector<Unit>& units, const Cache& cache, const Settings& settings,
                       const Selection& selection);

 private:
  /// One parse and analysis of a unit.
  struct Attempt {
    UnitReport report;
    Amendments amendments;  ///< For the next.
    unsigned round = 0;
    bool isLast = false;
  };

  Scheduler(const std::vector<Unit>& units, const Cache& cache, const Settings& settings, const Selection& selection);

  bool takeFromCache(size_t unit);
  void scan(size_t unit);
  bool needsLibTorchPrecompiled(size_t unit);
  bool answerLoneFileFirst();
  void plan(llvm::ArrayRef<size_t> units);
  void buildThenPlan(const PreambleRecipe& recipe, const std::vector<size_t>& units);
  void analyse(size_t unit, const PreambleChain& chain, const Attempt& earlier);
  void fail(size_t unit, llvm::Error error);
  void finish(size_t unit, UnitReport report);

  /// A source with no tensor library has a second result, for when it is parsed all the same.
  std::string resultName(size_t unit, bool isOnRequest = false) const;
  HeaderIndex* headersOf(size_t unit);
  PreambleCatalog& catalogOf(size_t unit);
  void log(const llvm::Twine& text) const;
  void showProgress(const llvm::Twine& text) const;

  const std::vector<Unit>& units_;
  const Cache& cache_;
  const Settings& settings_;
  const Selection& selection_;
  Workers workers_;
  InputChecker inputs_;
  std::map<std::string, HeaderIndex> headers_;
  std::map<std::string, PreambleCatalog> catalogs_;
  std::map<size_t, Scan> scans_;
  std::map<size_t, std::set<std::string>> triedGroups_;
  bool preamblesOnly_ = false;
  size_t finished_ = 0;
  Results results_;
};

/// A line for --verbose, with the time since the first.
void logStep(const Scheduler::Settings& settings, const llvm::Twine& text);

}  // namespace tensor_tidy::driver
