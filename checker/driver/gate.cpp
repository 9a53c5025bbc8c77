#include "checker/driver/gate.h"

#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>

#include <algorithm>

#include "checker/driver/fix_trial.h"
#include "checker/driver/link/cross_file.h"
#include "checker/driver/project/changes.h"
#include "checker/driver/project/file_tree.h"
#include "checker/driver/project/project.h"
#include "checker/driver/repeats.h"
#include "checker/driver/schedule/scheduler.h"
#include "checker/driver/unknown_sites.h"
#include "checker/report/baseline.h"
#include "checker/report/files.h"
#include "checker/report/spelling.h"

namespace tensor_tidy::driver {
namespace {

namespace path = llvm::sys::path;

class Gate {
 public:
  Gate(const CommandLine& arguments, Configuration& configuration, const Cache& cache, Project& project,
       std::optional<Changes>& changes)
      : arguments_(arguments),
        configuration_(configuration),
        cache_(cache),
        project_(project),
        changes_(changes),
        settings_{.limits = {.processes = arguments.jobs, .cpuSeconds = arguments.timeoutSeconds},
                  .progress = !arguments.quiet && !arguments.verbose && llvm::sys::Process::StandardErrIsDisplayed(),
                  .verbose = arguments.verbose},
        crossFile_(project, cache, settings_) {}

  llvm::Expected<GateResult> run() {
    if (llvm::Error error = check(project_.sources())) return error;
    if (llvm::Error error = checkNamedHeaders()) return error;
    if (auto error = project_.strayHeaders(reached_, namedHeadersAnalysedInFull_).moveInto(strayHeaders_)) return error;
    if (llvm::Error error = check(strayHeaders_)) return error;
    result_.files += namedHeadersAnalysedInFull_.size();
    addFailures();
    for (const report::Note& gap : project_.gaps()) {
      if (changes_ && !changes_->affects({gap.place.path}, /*incomplete=*/false)) continue;
      result_.gaps[gap.place.path].push_back(gap);
      ++result_.files;
    }
    mergeRepeats(result_.findings);
    report::mergeByPlace(result_.sites);
    settleUnknownSites(result_.findings, result_.sites);
    return std::move(result_);
  }

  /// A header's fixes must also suit the sources that this run does not check.
  llvm::Error tryFixes(GateResult& result) {
    std::set<std::string> edited;
    for (const report::Finding& finding : result.findings) {
      for (const report::Edit& edit : finding.fix) edited.insert(edit.path);
    }
    if (edited.empty()) return llvm::Error::success();
    std::erase_if(edited, isSource);
    std::vector<Unit> units;
    if (llvm::Error error = project_.includersOf(edited).moveInto(units)) return error;
    llvm::append_range(units, llvm::concat<const Unit>(project_.sources(), strayHeaders_));
    return withdrawBreakingFixes(result.findings, units, cache_, settings_).moveInto(result.withheldFixes);
  }

 private:
  /// The reports of the selected units that the change affects, with the findings that count.
  llvm::Expected<Scheduler::Results> analyse(const std::vector<Unit>& units, const Scheduler::Selection& selection) {
    Scheduler::Results results = Scheduler::check(units, cache_, settings_, [&](const auto& files, bool incomplete) {
      return selection(files, incomplete) && (!changes_ || changes_->affects(files, incomplete));
    });
    if (changes_) crossFile_.addCallers(units, results.reports);
    llvm::Expected<CrossFile::Files> linked = crossFile_.check(units, results.reports);
    if (!linked) return linked.takeError();
    std::erase_if(results.reports, [&](const auto& entry) {
      const auto& [index, report] = entry;
      llvm::append_range((*linked)[index], report.files);
      const bool isIncomplete = report.isIncomplete();
      return !selection(report.files, isIncomplete) || (changes_ && !changes_->affects((*linked)[index], isIncomplete));
    });
    for (auto& [index, report] : results.reports) {
      llvm::Expected<const FileSettings*> settings = configuration_.settingsFor(path::parent_path(units[index].file));
      if (!settings) return settings.takeError();
      (*settings)->filter(report, units[index], project_.namedHeaders());
      const auto isExcluded = [&](const auto& item) { return project_.isExcluded(item.place.path); };
      std::erase_if(report.findings, isExcluded);
      std::erase_if(report.sites, isExcluded);
      if (arguments_.failsOnUnknown) warnOfUnknownSites(report);
      modelsTried_.insert(report.models.begin(), report.models.end());
      if (!report.isIncomplete() && !isHeader(units[index].file))
        namedHeadersAnalysedInFull_.merge(namedHeadersAmong(report.files));
    }
    if (llvm::Error error = changes_ ? keepTouched(units, results.reports, *linked) : llvm::Error::success())
      return error;
    return results;
  }

  std::set<std::string> namedHeadersAmong(const std::vector<std::string>& files) const {
    std::set<std::string> named;
    if (project_.namedHeaders().empty()) return named;
    for (const std::string& file : llvm::map_range(files, realPath)) {
      if (project_.namedHeaders().contains(file)) named.insert(file);
    }
    return named;
  }

  /// Nobody asked about the includers themselves, so their own faults and gaps do not count.
  llvm::Error checkNamedHeaders() {
    llvm::Expected<std::vector<Unit>> includers = project_.includersOf(project_.namedHeaders());
    if (!includers) return includers.takeError();
    llvm::Expected<Scheduler::Results> results =
        analyse(*includers, [&](const auto& files, bool) { return !namedHeadersAmong(files).empty(); });
    if (!results) return results.takeError();
    const auto isInHeader = [&](const auto& item) { return project_.namedHeaders().contains(item.place.path); };
    for (const UnitReport& report : llvm::make_second_range(results->reports)) {
      for (const std::string& header : namedHeadersAmong(report.files))
        llvm::append_range(missingInIncluders_[header], report.missingLibraries);
      llvm::copy_if(report.sites, std::back_inserter(result_.sites), isInHeader);
      llvm::copy_if(report.findings, std::back_inserter(result_.findings), [&](const report::Finding& finding) {
        return isInHeader(finding) || llvm::any_of(finding.notes, isInHeader);
      });
    }
    return llvm::Error::success();
  }

  void addFailures() {
    const auto spelt = [&](const std::string& file) { return report::relativePath(file, arguments_.workingFolder); };
    for (const auto& [library, source] : missingLibraries_) {
      result_.failures.push_back(
          "cannot find " + nameOf(library).str() + ", which " + spelt(source) + " includes; install it, or name it " +
          (library == Library::LibTorch ? "with --torch" : "in CMAKE_PREFIX_PATH") + ", or --exclude its users");
    }
    for (const std::string& model : project_.expectedModels()) {
      if (modelsTried_.contains(model)) continue;
      result_.failures.push_back("nothing that was checked loads the model " + spelt(model) +
                                 "; unless there is one model and one load, the source must spell out its file name");
    }
  }

  llvm::Error check(const std::vector<Unit>& units) {
    llvm::Expected<Scheduler::Results> results = analyse(units, Scheduler::everyUnit);
    if (!results) return results.takeError();
    reached_.merge(results->reached);
    result_.filesFromCache += results->fromCache;
    for (auto& [index, report] : results->reports) {
      ++result_.files;
      result_.filesWithoutTensors += report.usesTensors ? 0 : 1;
      // A header that does not compile alone relies on what its includers lack.
      if (!report.gaps.empty())
        llvm::append_range(report.missingLibraries, missingInIncluders_[realPath(units[index].file)]);
      for (const Library library : report.missingLibraries) missingLibraries_.emplace(library, units[index].file);
      llvm::append_range(result_.findings, report.findings);
      llvm::append_range(result_.sites, report.sites);
      if (!report.harmlessGaps.empty()) result_.harmlessGaps[units[index].file] = std::move(report.harmlessGaps);
      for (report::Note& gap : report.gaps) {
        if (gap.place.path.empty()) gap.place.path = units[index].file;
        std::vector<report::Note>& gaps = result_.gaps[units[index].file];
        if (!llvm::is_contained(gaps, gap)) gaps.push_back(std::move(gap));
      }
    }
    return llvm::Error::success();
  }

  /// A change can cause a fault far from its lines, by removing a copy or retyping an alias in a header.
  /// So a finding on untouched lines is dropped only if the unit had it before the change.
  llvm::Error keepTouched(const std::vector<Unit>& units, std::map<size_t, UnitReport>& reports,
                          const CrossFile::Files& files) {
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
      if (llvm::Error error = changes_->earlierContent(files.at(index)).moveInto(earlier.back().overlay)) return error;
    }
    Scheduler::Results before = Scheduler::check(earlier, cache_, settings_, Scheduler::everyUnit);
    if (llvm::Error error = crossFile_.check(earlier, before.reports).takeError()) return error;
    for (auto& [index, old] : before.reports) {
      if (arguments_.failsOnUnknown) warnOfUnknownSites(old);
      auto& [report, findings] = untouched[index];
      report::Baseline(old.findings, "/").removeKnown(findings);
      llvm::append_range(report->findings, findings);
    }
    return llvm::Error::success();
  }

  const CommandLine& arguments_;
  Configuration& configuration_;
  const Cache& cache_;
  Project& project_;
  std::optional<Changes>& changes_;
  Scheduler::Settings settings_;
  CrossFile crossFile_;
  std::vector<Unit> strayHeaders_;
  std::set<std::string> reached_;
  std::set<std::string> namedHeadersAnalysedInFull_;
  std::map<Library, std::string> missingLibraries_;  ///< Each with a source that includes it.
  std::map<std::string, std::vector<Library>> missingInIncluders_;
  std::set<std::string> modelsTried_;
  GateResult result_;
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

llvm::Expected<GateResult> checkProject(const CommandLine& arguments, Configuration& configuration,
                                        const Cache& cache) {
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
    if (auto error = changes->countAsNew([&](const Move& move) { return project->bringsIntoView(move); })) return error;
  }
  Gate gate(arguments, configuration, cache, *project, changes);
  llvm::Expected<GateResult> result = gate.run();
  if (result && baseline) {
    const size_t all = result->findings.size();
    baseline->removeKnown(result->findings);
    result->inBaseline = all - result->findings.size();
  }
  const bool deliversFixes = arguments.action != CommandLine::Action::Check || !arguments.exportFixes.empty();
  if (llvm::Error error = result && deliversFixes ? gate.tryFixes(*result) : llvm::Error::success()) return error;
  return result;
}

}  // namespace tensor_tidy::driver
