// Checks a unit a second time, with the bodies that other sources have for the functions that it calls.
#pragma once

#include "checker/driver/link/resolver.h"

namespace tensor_tidy::driver {

class CrossFile {
 public:
  using Reports = Resolver::Reports;
  using Files = std::map<size_t, std::vector<std::string>>;

  CrossFile(Project& project, const Cache& cache, const Scheduler::Settings& settings)
      : resolver_(project, cache, settings), cache_(cache), settings_(settings) {}

  /// Updates the reports. Returns, by unit, the files of the sources that were linked with it.
  llvm::Expected<Files> check(const std::vector<Unit>& units, Reports& reports);

  /// Adds the reports of those among `units` that call into the ones that have a report.
  void addCallers(const std::vector<Unit>& units, Reports& reports) const;

 private:
  Resolver resolver_;
  const Cache& cache_;
  const Scheduler::Settings& settings_;
};

}  // namespace tensor_tidy::driver
