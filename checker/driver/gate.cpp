#include "checker/driver/gate.h"

#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>

#include <algorithm>

#include "checker/driver/project/changes.h"
#include "checker/driver/project/file_tree.h"
#include "checker/driver/project/project.h"
#include "checker/driver/repeats.h"
#include "checker/driver/schedule/scheduler.h"
#include "checker/report/baseline.h"
#include "checker/report/files.h"

namespace tensor_tidy::driver {
namespace {

namespace path = llvm::sys::path;

class Gate {
 public:
  Gate(const CommandLine& arguments, Configuration& configuration, const Cache& cache, Project& project,
       std::optional<Changes>& changes)
      : configuration_(configuration), cache_(cache), project_(project), changes_(changes) {
    settings_.limits.processes = arguments.jobs;
    settings_.limits.cpuSeconds = arguments.timeoutSeconds;
    settings_.verbose = arguments.verbose;
    settings_.progress = !arguments.quiet && !arguments.verbose && llvm::sys::Process::StandardErrIsDisplayed();
  }

  llvm::Expected<Verdict> run() {
    if (llvm::Error error = check(project_.sources())) return error;
    llvm::Expected<std::vector<Unit>> headers = project_.strayHeaders(reached_);
    if (!headers) return headers.takeError();
    if (llvm::Error error = check(*headers)) return error;
    for (const report::Note& gap : project_.gaps()) {
      if (changes_ && !changes_->affects({gap.place.path}, /*incomplete=*/false)) continue;
      verdict_.gaps[gap.place.path].push_back(gap);
      ++verdict_.files;
    }
    mergeRepeats(verdict_.findings);
    return verdict_;
  }

 private:
  llvm::Error check(const std::vector<Unit>& units) {
    Scheduler::Results results = Scheduler::check(units, cache_, settings_, [&](const auto& files, bool incomplete) {
      return !changes_ || changes_->affects(files, incomplete);
    });
    reached_.merge(results.reached);
    verdict_.filesFromCache += results.fromCache;
    for (auto& [index, report] : results.reports) {
      llvm::Expected<const FileSettings*> settings = configuration_.settingsFor(path::parent_path(units[index].file));
      if (!settings) return settings.takeError();
      (*settings)->filter(report.findings, realPath(units[index].file));
      std::erase_if(report.findings, [&](const auto& finding) { return project_.isExcluded(finding.place.path); });
    }
    if (llvm::Error error = changes_ ? keepTouched(units, results.reports) : llvm::Error::success()) return error;
    for (auto& [index, report] : results.reports) {
      ++verdict_.files;
      verdict_.filesWithoutTensors += report.usesTensors ? 0 : 1;
      if (report.lacksLibTorch) verdict_.lackingLibTorch = units[index].file;
      llvm::append_range(verdict_.findings, report.findings);
      for (report::Note& gap : report.gaps) {
        if (gap.place.path.empty()) gap.place.path = units[index].file;
        std::vector<report::Note>& gaps = verdict_.gaps[units[index].file];
        if (!llvm::is_contained(gaps, gap)) gaps.push_back(std::move(gap));
      }
    }
    return llvm::Error::success();
  }

  /// A change can cause a fault far from its lines, by removing a copy or retyping an alias in a header.
  /// So a finding on untouched lines is dropped only if the unit had it before the change.
  llvm::Error keepTouched(const std::vector<Unit>& units, std::map<size_t, UnitReport>& reports) {
    std::vector<Unit> earlier;
    std::vector<std::pair<UnitReport*, std::vector<report::Finding>>> untouched;
    for (auto& [index, report] : reports) {
      std::vector<report::Finding> findings;
      for (report::Finding& finding : std::exchange(report.findings, {})) {
        llvm::Expected<bool> touched = changes_->touches(finding);
        if (!touched) return touched.takeError();
        (*touched ? report.findings : findings).push_back(std::move(finding));
      }
      if (findings.empty()) continue;
      untouched.emplace_back(&report, std::move(findings));
      earlier.push_back(units[index]);
      if (llvm::Error error = changes_->earlierContent(report.files).moveInto(earlier.back().overlay)) return error;
    }
    const Scheduler::Results before =
        Scheduler::check(earlier, cache_, settings_, [](const auto&, bool) { return true; });
    for (const auto& [index, old] : before.reports) {
      auto& [report, findings] = untouched[index];
      report::Baseline(old.findings, "/").removeKnown(findings);
      llvm::append_range(report->findings, findings);
    }
    return llvm::Error::success();
  }

  Configuration& configuration_;
  const Cache& cache_;
  Project& project_;
  std::optional<Changes>& changes_;
  Scheduler::Settings settings_;
  std::set<std::string> reached_;
  Verdict verdict_;
};

/// The repositories are those of the sources, wherever the command is run.
std::vector<std::string> pathsToCompare(const CommandLine& arguments, const Project& project) {
  if (!arguments.paths.empty()) return arguments.paths;
  const std::string here = repositoryOf(arguments.workingFolder);
  std::vector<std::string> paths;
  for (const Unit& unit : project.sources()) {
    // A database also names generated files, and those of other projects.
    if (!here.empty() && report::isWithin(unit.file, here)) return {here};
    if (!repositoryOf(unit.projectRoot).empty()) paths.push_back(unit.projectRoot);
  }
  return paths.empty() ? std::vector{arguments.workingFolder} : paths;
}

}  // namespace

llvm::Expected<Verdict> checkProject(const CommandLine& arguments, Configuration& configuration, const Cache& cache) {
  std::optional<report::Baseline> baseline;
  if (!arguments.baseline.empty() && arguments.writeBaseline.empty()) {
    if (llvm::Error error = report::Baseline::load(arguments.baseline).moveInto(baseline)) return error;
  }
  llvm::Expected<Project> project = Project::open(arguments, configuration);
  if (!project) return project.takeError();
  std::optional<Changes> changes;
  if (!arguments.changedSince.empty()) {
    const std::vector<std::string> paths = pathsToCompare(arguments, *project);
    if (llvm::Error error = Changes::since(arguments.changedSince, paths).moveInto(changes)) return error;
  }
  llvm::Expected<Verdict> verdict = Gate(arguments, configuration, cache, *project, changes).run();
  if (verdict && baseline) {
    const size_t all = verdict->findings.size();
    baseline->removeKnown(verdict->findings);
    verdict->inBaseline = all - verdict->findings.size();
  }
  return verdict;
}

}  // namespace tensor_tidy::driver
