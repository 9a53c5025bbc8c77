#include "checker/driver/project/configuration.h"

#include <clang-tidy/GlobList.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/SourceMgr.h>

#include "checker/checks/registry.h"
#include "checker/driver/project/file_tree.h"
#include "checker/plugin/check_options.h"
#include "checker/report/files.h"
#include "checker/report/spelling.h"

namespace tensor_tidy::driver {
namespace {

using clang::tidy::ClangTidyOptions;
using clang::tidy::GlobList;

llvm::Error validate(const ClangTidyOptions& options, const std::string& origin) {
  if (llvm::Error error = checkSpelling(options)) return report::failure(origin + ": " + toString(std::move(error)));
  for (const auto& pattern : {options.HeaderFilterRegex, options.ExcludeHeaderFilterRegex}) {
    if (std::string why; pattern && !pattern->empty() && !llvm::Regex(*pattern).isValid(why)) {
      return report::failure(llvm::Twine(origin) + ": bad header filter '" + *pattern + "': " + why);
    }
  }
  return llvm::Error::success();
}

llvm::Expected<ClangTidyOptions> parse(const std::string& text, const std::string& origin) {
  std::string why;
  auto options = clang::tidy::parseConfigurationWithDiags({text, origin}, [&](const llvm::SMDiagnostic& problem) {
    if (why.empty()) why = (llvm::Twine(problem.getLineNo()) + ": " + problem.getMessage()).str();
  });
  if (!options) return report::failure("malformed configuration " + origin + ":" + why);
  if (llvm::Error error = validate(*options, origin)) return error;
  return std::move(*options);
}

llvm::Expected<ClangTidyOptions> parseFile(const std::string& path) {
  llvm::Expected<std::string> text = report::readText(path);
  if (!text) return text.takeError();
  return parse(*text, path);
}

/// A "-*" in a file counts only if our checks are named after it: it was written for clang-tidy's own.
bool isOnInFile(llvm::StringRef check, const GlobList& globs) {
  bool namedLater = false;
  for (const auto& glob : llvm::reverse(globs.getItems())) {
    const auto matches = [&](const CheckInfo& other) { return glob.Regex.match(other.name); };
    const bool isOurs = glob.Text.contains("tensor") && llvm::any_of(allChecks(), matches);
    if (glob.Regex.match(check) && (isOurs || glob.IsPositive || namedLater)) return glob.IsPositive;
    namedLater = namedLater || (isOurs && glob.IsPositive);
  }
  return true;
}

bool matchesAny(const std::optional<std::string>& pattern, const std::vector<std::string>& names, bool whenUnset) {
  if (!pattern || pattern->empty()) return whenUnset;
  const llvm::Regex regex(*pattern);
  return llvm::any_of(names, [&](const std::string& name) { return regex.match(name); });
}

/// clang-tidy matches a header by the name that the compiler found it under, which may be relative or hold a link.
std::vector<std::string> namesOf(const std::string& header, const Unit& unit, const std::vector<std::string>& reached) {
  std::vector<std::string> names = {header};
  for (const std::string& file : reached) {
    if (realPath(file) != header) continue;
    names.push_back(file);
    for (const auto& [folder, spelling] : unit.flags.spellings) {
      if (report::isWithin(file, folder)) names.push_back(spelling + "/" + report::relativePath(file, folder));
    }
  }
  return names;
}

}  // namespace

bool FileSettings::showsHeader(std::vector<std::string> names, const std::string& projectRoot) const {
  if (matchesAny(options.ExcludeHeaderFilterRegex, names, false)) return false;
  // Whoever wrote '^src/' meant the project's, whatever the build calls it.
  names.push_back(report::relativePath(names.front(), projectRoot));
  return matchesAny(options.HeaderFilterRegex, names, true);
}

void FileSettings::filter(UnitReport& report, const Unit& unit, const std::set<std::string>& namedHeaders) const {
  std::map<std::string, bool> shown = {{realPath(unit.file), true}};
  const auto isShown = [&](const auto& item) {
    const std::string& path = item.place.path;
    const auto [entry, isNew] = shown.try_emplace(path);
    // A unity build includes the sources, which are no headers to filter.
    if (isNew) {
      entry->second = isSource(path) || namedHeaders.contains(path) ||
                      showsHeader(namesOf(path, unit, report.files), unit.projectRoot);
    }
    return entry->second;
  };
  std::erase_if(report.findings, [&](const report::Finding& finding) {
    return !enabled.contains(finding.check) || !(isShown(finding) || llvm::any_of(finding.notes, isShown));
  });
  std::erase_if(report.sites, std::not_fn(isShown));
  for (report::Finding& finding : report.findings) {
    if (promoted.contains(finding.check)) finding.level = report::Level::Error;
  }
}

llvm::Expected<Configuration> Configuration::create(const std::string& file, const std::string& text,
                                                    ClangTidyOptions overrides) {
  if (llvm::Error error = validate(overrides, "command line")) return error;
  Configuration configuration;
  configuration.overrides_ = std::move(overrides);
  if (!file.empty() || !text.empty()) {
    if (llvm::Error error = (file.empty() ? parse(text, "--config") : parseFile(file)).moveInto(configuration.given_)) {
      return error;
    }
  }
  return configuration;
}

llvm::Expected<ClangTidyOptions> Configuration::fromFiles(llvm::StringRef folder) const {
  if (folder.empty()) return ClangTidyOptions();
  const std::string path = report::absolutePath(".clang-tidy", folder);
  ClangTidyOptions own;
  const bool exists = llvm::sys::fs::is_regular_file(path);
  if (llvm::Error error = exists ? parseFile(path).moveInto(own) : llvm::Error::success()) return error;
  if (exists && !own.InheritParentConfig.value_or(false)) return own;
  llvm::Expected<ClangTidyOptions> inherited = fromFiles(llvm::sys::path::parent_path(folder));
  if (inherited) inherited->mergeWith(own, 0);
  return inherited;
}

llvm::Expected<const FileSettings*> Configuration::settingsFor(llvm::StringRef folder) {
  if (const auto known = byFolder_.find(folder); known != byFolder_.end()) return &known->second;
  FileSettings settings;
  ClangTidyOptions& options = settings.options;
  if (!given_ || given_->InheritParentConfig.value_or(false)) {
    if (llvm::Error error = fromFiles(folder).moveInto(options)) return error;
  }
  if (given_) options.mergeWith(*given_, 0);
  const std::string inFiles = options.Checks.value_or("");
  options.mergeWith(overrides_, 0);
  const std::string promoted = options.WarningsAsErrors.value_or("");
  const GlobList fileGlobs(inFiles);
  const GlobList promotedGlobs(promoted);
  for (const CheckInfo& check : allChecks()) {
    const std::string globs = (isOnInFile(check.name, fileGlobs) ? "*," : "-*,") + overrides_.Checks.value_or("");
    if (GlobList(globs).contains(check.name)) settings.enabled.emplace(check.name);
    if (promotedGlobs.contains(check.name)) settings.promoted.emplace(check.name);
  }
  return &byFolder_.emplace(folder, std::move(settings)).first->second;
}

}  // namespace tensor_tidy::driver
