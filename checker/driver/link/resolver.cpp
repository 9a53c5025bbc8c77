#include "checker/driver/link/resolver.h"

#include <llvm/Support/Path.h>

#include "checker/driver/project/file_tree.h"
#include "checker/report/files.h"

namespace tensor_tidy::driver {
namespace {

/// With more sources than this that are equally near and define one name, none is parsed to find out.
constexpr size_t kMostCandidates = 4;

/// A repository often holds many programs that use the same names. Two sources belong to one if they share the
/// declaration, or if the caller declares the function itself and the definition lies in its folder or below.
bool mayBeOneProgram(const UnitReport& importer, const Import& import, const UnitReport& definer) {
  const std::string header = report::absolutePath(import.declaredIn, "/");
  return llvm::is_contained(definer.files, header) ||
         report::isWithin(definer.files.front(), llvm::sys::path::parent_path(importer.files.front()));
}

}  // namespace

Resolver::Resolver(Project& project, const Cache& cache, Scheduler::Settings settings)
    : project_(project), cache_(cache), settings_(settings) {
  settings_.parsesAll = true;
}

llvm::Expected<Resolver::Definers> Resolver::resolve(const std::vector<Unit>& units, const Reports& reports) {
  std::vector<Search> searches;
  for (const auto& [unit, report] : reports) {
    if (report.usesTensors) parsed_.try_emplace({units[unit].file, units[unit].overlay}, report);
    const Linkage& linkage = report.program.linkage;
    for (const size_t import : linkage.wanted) searches.push_back({unit, &report, &linkage.imports[import]});
  }
  Definers definers;
  std::set<std::pair<size_t, std::string>> tried;
  for (int depth = 0; depth < kMostFilesDeep; ++depth) {
    std::erase_if(searches,
                  [&](const Search& search) { return !tried.emplace(search.unit, search.import->usr).second; });
    std::set<Source> sources;
    for (Search& search : searches) {
      search.candidates = candidatesFor(search, units[search.unit].projectRoot);
      for (const std::string& file : search.candidates) sources.emplace(file, units[search.unit].overlay);
    }
    if (llvm::Error error = parse(sources)) return error;
    for (const Search& search : std::exchange(searches, {})) {
      const UnitReport* definer = choose(search, units[search.unit].overlay);
      if (definer == nullptr || definer->files.front() == reports.at(search.unit).files.front()) continue;
      std::vector<const UnitReport*>& linked = definers[search.unit];
      if (!llvm::is_contained(linked, definer)) {
        if (linked.size() == kMostFilesLinked) continue;
        linked.push_back(definer);
      }
      const Linkage& linkage = definer->program.linkage;
      for (const size_t import : linkage.exports.at(search.import->usr))
        searches.push_back({search.unit, definer, &linkage.imports[import]});
    }
  }
  return definers;
}

std::vector<std::string> Resolver::candidatesFor(const Search& search, const std::string& root) {
  const std::string& importer = search.importer->files.front();
  std::multimap<size_t, std::string, std::greater<>> byNearness;
  for (const std::string& file : indices_.try_emplace(root, root).first->second.definersOf(search.import->name)) {
    if (file != importer) byNearness.emplace(sharedFolders(file, importer), file);
  }
  std::vector<std::string> candidates;
  for (const auto& [nearness, file] : byNearness) {
    const auto asNear = std::distance(byNearness.begin(), byNearness.upper_bound(nearness));
    if (std::cmp_greater(asNear, kMostCandidates)) break;
    candidates.push_back(file);
  }
  return candidates;
}

llvm::Error Resolver::parse(const std::set<Source>& sources) {
  std::vector<Unit> units;
  for (const Source& source : sources) {
    if (!parsed_.try_emplace(source).second) continue;
    std::optional<Unit> unit;
    if (llvm::Error error = project_.unitOf(source.first).moveInto(unit)) return error;
    if (unit) units.emplace_back(std::move(*unit)).overlay = source.second;
  }
  if (units.empty()) return llvm::Error::success();
  for (auto& [index, report] : Scheduler::check(units, cache_, settings_, Scheduler::everyUnit).reports)
    parsed_[{units[index].file, units[index].overlay}] = std::move(report);
  return llvm::Error::success();
}

const UnitReport* Resolver::choose(const Search& search, const Overlay& overlay) const {
  const std::string& importer = search.importer->files.front();
  const UnitReport* chosen = nullptr;
  for (const std::string& file : search.candidates) {
    const UnitReport& report = parsed_.at({file, overlay});
    if (!report.program.linkage.exports.contains(search.import->usr) ||
        !mayBeOneProgram(*search.importer, *search.import, report))
      continue;
    if (chosen != nullptr)
      return sharedFolders(file, importer) == sharedFolders(chosen->files.front(), importer) ? nullptr : chosen;
    chosen = &report;
  }
  return chosen;
}

}  // namespace tensor_tidy::driver
