#include "checker/driver/schedule/scheduler.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>

#include <chrono>

#include "checker/driver/parse/umbrellas.h"
#include "checker/driver/schedule/replies.h"
#include "checker/report/files.h"
#include "checker/report/spelling.h"

namespace tensor_tidy::driver {
namespace {

/// A light preamble costs about as much to build as it saves in this many units.
constexpr size_t kUnitsWorthAPreamble = 3;
/// A repair can uncover code that needs another: a class, then a template in it, then a loop over that.
constexpr unsigned kMostRepairRounds = 3;

}  // namespace

Scheduler::Scheduler(const std::vector<Unit>& units, const Cache& cache, const Settings& settings,
                     const Selection& selection)
    : units_(units), cache_(cache), settings_(settings), selection_(selection), workers_(settings.limits) {}

Scheduler::Results Scheduler::check(const std::vector<Unit>& units, const Cache& cache, const Settings& settings,
                                    const Selection& selection) {
  Scheduler scheduler(units, cache, settings, selection);
  for (size_t unit = 0; unit < units.size(); ++unit) {
    if (!scheduler.takeFromCache(unit)) scheduler.scan(unit);
  }
  if (scheduler.finished_ < units.size()) cache.pruneAtEnd();
  scheduler.workers_.run();
  if (!scheduler.answerLoneFileFirst())
    scheduler.plan(llvm::to_vector_of<size_t>(llvm::make_first_range(scheduler.scans_)));
  scheduler.workers_.run();
  scheduler.showProgress("");
  return std::move(scheduler.results_);
}

bool Scheduler::takeFromCache(size_t unit) {
  std::optional<Outcome> outcome = decode<Outcome>(cache_.results().get(resultName(unit)).value_or(""));
  if (outcome && !outcome->report.usesTensors && settings_.parsesAll)
    outcome = decode<Outcome>(cache_.results().get(resultName(unit, /*isOnRequest=*/true)).value_or(""));
  const auto sameAnswer = [&](const HeaderAnswer& answer) {
    return headersOf(unit)->find(answer.query) == answer.file;
  };
  if (!outcome || !inputs_.unchanged(outcome->dependencies.inputs) ||
      !llvm::all_of(outcome->dependencies.headers, sameAnswer) ||
      (!outcome->report.program.blob.empty() && !cache_.preambles().has(outcome->report.program.blob)) ||
      (!outcome->preamble.empty() && !catalogOf(unit).isCurrent(outcome->preamble, units_[unit].flags))) {
    return false;
  }
  finish(unit, std::move(outcome->report));
  results_.fromCache += results_.reports.count(unit);
  return true;
}

void Scheduler::scan(size_t unit) {
  if (units_[unit].search == ProjectSearch::First && units_.size() > 1) headersOf(unit)->load();
  workers_.add(
      [this, unit] { return encoded(scanUnit(units_[unit], headersOf(unit))); },
      [this, unit](llvm::Expected<std::string> reply) {
        Scan scan;
        if (llvm::Error error = decoded<Scan>(std::move(reply)).moveInto(scan)) {
          return fail(unit, std::move(error));
        }
        const auto switches = llvm::make_first_range(scan.amendments.switches);
        log("scanned " + units_[unit].file + (switches.empty() ? "" : ", defining ") + llvm::join(switches, " "));
        Outcome unparsed{{}, std::move(scan.dependencies), ""};
        unparsed.report.files = scan.reach.files;
        unparsed.report.usesTensors = false;
        if (!scan.mayUseTensors) cache_.results().put(resultName(unit), encode(unparsed));
        if ((scan.mayUseTensors || settings_.parsesAll) && selection_(scan.reach.files, !scan.reach.missing.empty())) {
          scans_[unit] = std::move(scan);
        } else {
          finish(unit, std::move(unparsed.report));
        }
      });
}

bool Scheduler::needsLibTorchPrecompiled(size_t unit) {
  const Reach& reach = scans_[unit].reach;
  if (!catalogOf(unit).bestChain(units_[unit].flags, reach).empty()) return false;
  const std::optional<PreambleRecipe> wish = catalogOf(unit).wish({}, units_[unit].flags, reach);
  return wish && isSlowUmbrella(wish->headers.front());
}

/// Writing a preamble takes half as long again as parsing it, and one file gains nothing from it until it is edited.
/// So that file is parsed plainly, and the preamble is built while the user reads the answer.
bool Scheduler::answerLoneFileFirst() {
  if (scans_.size() != 1 || settings_.parsesAll) return false;
  const size_t unit = scans_.begin()->first;
  // With a header missing, it will probably be parsed more than once.
  if (!scans_[unit].reach.missing.empty() || !needsLibTorchPrecompiled(unit)) return false;
  const FileLock lock = cache_.preambles().lockFor("background");
  const bool isFirst = lock.tryToTake();
  if (!isFirst) lock.take();
  // Another run's builder may have finished since the catalog was read.
  catalogs_.clear();
  if (!isFirst || !needsLibTorchPrecompiled(unit)) return false;
  if (cache_.keepsPreambles() && settings_.limits.processes == 1) return false;
  analyse(unit, {}, {});
  workers_.run();
  if (!cache_.keepsPreambles()) return true;
  log("precompiling LibTorch in the background");
  const auto build = [this, unit] {
    preamblesOnly_ = true;
    plan({unit});
    workers_.run();
    cache_.prune();
  };
  runDetached(build, lock.descriptor());
  return true;
}

void Scheduler::plan(llvm::ArrayRef<size_t> units) {
  struct Group {
    PreambleRecipe recipe;
    std::vector<size_t> units;
  };
  std::map<std::string, Group> groups;
  std::map<size_t, PreambleChain> chains;
  for (const size_t unit : units) {
    PreambleCatalog& catalog = catalogOf(unit);
    const PreambleChain& chain = chains[unit] = catalog.bestChain(units_[unit].flags, scans_[unit].reach);
    const std::optional<PreambleRecipe> wish = catalog.wish(chain, units_[unit].flags, scans_[unit].reach);
    const std::string key = wish ? catalog.groupOf(*wish) : "";
    if (!wish || !triedGroups_[unit].insert(key).second) continue;
    Group& group = groups.try_emplace(key, Group{*wish, {}}).first->second;
    intersect(group.recipe, *wish);
    group.units.push_back(unit);
  }
  // A run of few files is someone's edit, and those files will be back.
  const bool isEdit = scans_.size() < kUnitsWorthAPreamble;
  for (const auto& [key, group] : groups) {
    if (!isEdit && group.units.size() < kUnitsWorthAPreamble && !isSlowUmbrella(group.recipe.headers.front())) continue;
    buildThenPlan(group.recipe, group.units);
    for (const size_t unit : group.units) chains.erase(unit);
  }
  if (preamblesOnly_) return;
  for (const auto& [unit, chain] : chains) analyse(unit, chain, {});
}

void Scheduler::buildThenPlan(const PreambleRecipe& recipe, const std::vector<size_t>& units) {
  PreambleCatalog& catalog = catalogOf(units.front());
  showProgress("precompiling " + llvm::sys::path::filename(recipe.headers.front()));
  workers_.addFirst([&catalog, recipe] { return catalog.build(recipe); },
                    [this, &catalog, recipe, units](llvm::Expected<std::string> reply) {
                      if (llvm::Expected<Preamble> preamble = decoded<Preamble>(std::move(reply))) {
                        const auto macros = llvm::make_first_range(preamble->recipe.macros);
                        log("precompiled " + llvm::join(recipe.headers, " ") + (macros.empty() ? "" : ", with ") +
                            llvm::join(macros, " "));
                        catalog.add(std::move(*preamble));
                      } else {
                        log("no preamble for " + recipe.headers.front() + ": " + llvm::toString(preamble.takeError()));
                      }
                      plan(units);
                    });
}

void Scheduler::analyse(size_t unit, const PreambleChain& chain, const Attempt& earlier) {
  const auto work = [this, unit, chain, round = earlier.round]() -> llvm::Expected<std::string> {
    Amendments amendments = scans_[unit].amendments;
    llvm::Expected<Outcome> outcome = analyseUnit(units_[unit], headersOf(unit), amendments, chain, cache_.preambles());
    if (!outcome) return outcome.takeError();
    const bool isLast = round == kMostRepairRounds || amendments.repairs == scans_[unit].amendments.repairs;
    if (isLast) cache_.results().put(resultName(unit, !scans_[unit].mayUseTensors), encode(*outcome));
    return encode(Attempt{std::move(outcome->report), std::move(amendments), round + 1, isLast});
  };
  workers_.add(work, [this, unit, chain, earlier](llvm::Expected<std::string> reply) {
    const std::string& file = units_[unit].file;
    llvm::Expected<Attempt> attempt = decoded<Attempt>(std::move(reply));
    if (attempt && attempt->isLast) {
      log("analysed " + file + (chain.empty() ? " with no preamble" : " on a preamble"));
      finish(unit, std::move(attempt->report));
    } else if (attempt) {
      log("parsing " + file + " again, to keep code that does not compile");
      scans_[unit].amendments = std::move(attempt->amendments);
      analyse(unit, chain, *attempt);
    } else if (earlier.round > 0) {
      log("analysed " + file + " without its last repairs: " + llvm::toString(attempt.takeError()));
      finish(unit, earlier.report);
    } else if (!chain.empty()) {
      log("parsing " + file + " again: " + llvm::toString(attempt.takeError()));
      analyse(unit, {}, {});
    } else {
      fail(unit, attempt.takeError());
    }
  });
}

void Scheduler::fail(size_t unit, llvm::Error error) {
  UnitReport report;
  const auto scan = scans_.find(unit);
  report.files = scan != scans_.end() ? scan->second.reach.files : std::vector{units_[unit].file};
  report.wasAbandoned = true;
  report.gaps.emplace_back().message = llvm::toString(std::move(error));
  finish(unit, std::move(report));
}

void Scheduler::finish(size_t unit, UnitReport report) {
  results_.reached.insert(report.files.begin(), report.files.end());
  if (selection_(report.files, report.isIncomplete())) results_.reports[unit] = std::move(report);
  ++finished_;
  showProgress(llvm::sys::path::filename(units_[unit].file));
}

std::string Scheduler::resultName(size_t unit, bool isOnRequest) const {
  return report::digest(
      encode(ownBuild(), PreambleCatalog::keyOf(units_[unit].flags, cache_.preambles()), units_[unit], isOnRequest));
}

HeaderIndex* Scheduler::headersOf(size_t unit) {
  const std::string& root = units_[unit].projectRoot;
  return &headers_.try_emplace(root, root).first->second;
}

PreambleCatalog& Scheduler::catalogOf(size_t unit) {
  const Flags& flags = units_[unit].flags;
  return catalogs_.try_emplace(PreambleCatalog::keyOf(flags, cache_.preambles()), flags, cache_.preambles(), inputs_)
      .first->second;
}

void logStep(const Scheduler::Settings& settings, const llvm::Twine& text) {
  if (!settings.verbose) return;
  static const auto start = std::chrono::steady_clock::now();
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  llvm::errs() << llvm::format("[%7.3f] ", elapsed.count()) << report::printable(text.str()) << '\n';
}

void Scheduler::log(const llvm::Twine& text) const { logStep(settings_, text); }

void Scheduler::showProgress(const llvm::Twine& text) const {
  if (!settings_.progress) return;
  constexpr size_t kWidth = 60;
  const std::string label = report::printable(text.str().substr(0, kWidth));
  const std::string count = "[" + std::to_string(finished_) + "/" + std::to_string(units_.size()) + "] ";
  llvm::errs() << "\r\x1b[K" + (label.empty() ? "" : count + label);
}

}  // namespace tensor_tidy::driver
