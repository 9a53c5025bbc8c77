#include "checker/driver/fix_trial.h"

#include "checker/driver/project/file_tree.h"
#include "checker/report/fixes.h"

namespace tensor_tidy::driver {
namespace {

using Contents = std::map<std::string, std::string>;
using Breakages = std::map<std::string, report::Note>;

void withdraw(std::vector<report::Finding>& findings, const Breakages& broken) {
  for (report::Finding& finding : findings) {
    if (llvm::any_of(finding.fix, [&](const report::Edit& edit) { return broken.contains(edit.path); }))
      finding.fix.clear();
  }
}

llvm::Expected<Contents> fixedContents(std::vector<report::Finding> findings, const Breakages& leftOut) {
  withdraw(findings, leftOut);
  llvm::Expected<report::Fixes> fixes = report::Fixes::collect(findings);
  if (!fixes) return fixes.takeError();
  return fixes->contents();
}

/// Errors are told apart by file and message, since a fix moves lines.
std::optional<report::Note> firstNewError(const UnitReport& before, const UnitReport& after) {
  if (after.wasAbandoned) return after.gaps.front();
  std::map<std::pair<std::string, std::string>, int> known;
  for (const report::Note& error : before.compileErrors) ++known[{error.place.path, error.message}];
  for (const report::Note& error : after.compileErrors) {
    if (known[{error.place.path, error.message}]-- == 0) return error;
  }
  return std::nullopt;
}

class Trial {
 public:
  Trial(const std::vector<Unit>& units, const Contents& edited, const Cache& cache, const Scheduler::Settings& settings)
      : units_(units), cache_(cache), settings_(settings) {
    before_ = Scheduler::check(units, cache, settings, [&](const std::vector<std::string>& files, bool) {
      return llvm::any_of(files, [&](const std::string& file) { return edited.contains(realPath(file)); });
    });
  }

  /// Another source may give a header other types or macros, under which the code is right as it stands.
  bool isWantedByEveryReader(const std::vector<report::Edit>& fix) const {
    return llvm::all_of(llvm::make_second_range(before_.reports), [&](const UnitReport& report) {
      const auto isEdited = [&](const std::string& file) { return realPath(file) == fix.front().path; };
      return !report.usesTensors || llvm::none_of(report.files, isEdited) ||
             llvm::any_of(report.findings, [&](const report::Finding& finding) { return finding.fix == fix; });
    });
  }

  /// Blames a unit's new error on every edited file that it reads. With `only`, other files' readers are not parsed.
  Breakages run(const Contents& edited, const std::string& only = "") const {
    std::vector<Unit> readers;
    std::vector<const UnitReport*> before;
    for (const auto& [index, report] : before_.reports) {
      Unit unit = units_[index];
      bool isWanted = false;
      for (const std::string& file : report.files) {
        const auto content = edited.find(realPath(file));
        if (content == edited.end()) continue;
        unit.overlay[file] = content->second;
        isWanted = isWanted || only.empty() || content->first == only;
      }
      if (!isWanted) continue;
      readers.push_back(std::move(unit));
      before.push_back(&report);
    }
    Breakages broken;
    const Scheduler::Results after = Scheduler::check(readers, cache_, settings_, Scheduler::everyUnit);
    for (const auto& [index, report] : after.reports) {
      const std::optional<report::Note> error = firstNewError(*before[index], report);
      if (!error) continue;
      for (const auto& [file, content] : readers[index].overlay) broken.emplace(realPath(file), *error);
    }
    return broken;
  }

 private:
  const std::vector<Unit>& units_;
  const Cache& cache_;
  const Scheduler::Settings& settings_;
  Scheduler::Results before_;
};

}  // namespace

llvm::Expected<Breakages> withdrawBreakingFixes(std::vector<report::Finding>& findings, const std::vector<Unit>& units,
                                                const Cache& cache, const Scheduler::Settings& settings) {
  Contents edited;
  if (llvm::Error error = fixedContents(findings, {}).moveInto(edited)) return error;
  const Trial trial(units, edited, cache, settings);
  for (report::Finding& finding : findings) {
    if (!finding.fix.empty() && !trial.isWantedByEveryReader(finding.fix)) finding.fix.clear();
  }
  if (llvm::Error error = fixedContents(findings, {}).moveInto(edited)) return error;
  const Breakages suspects = trial.run(edited);
  Breakages broken = suspects;
  // A source and its header may both be edited, and only one be at fault. So each gets a turn of its own.
  for (const std::string& file : llvm::make_first_range(suspects)) {
    if (suspects.size() == 1) break;
    broken.erase(file);
    if (llvm::Error error = fixedContents(findings, broken).moveInto(edited)) return error;
    if (auto again = trial.run(edited, file).extract(file)) broken.insert(std::move(again));
  }
  withdraw(findings, broken);
  return broken;
}

}  // namespace tensor_tidy::driver
