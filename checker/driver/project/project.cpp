#include "checker/driver/project/project.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include "checker/driver/cache/codec.h"
#include "checker/driver/project/file_tree.h"
#include "checker/driver/project/flags.h"
#include "checker/driver/project/includers.h"
#include "checker/plugin/check_options.h"
#include "checker/report/files.h"
#include "checker/report/spelling.h"

namespace tensor_tidy::driver {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// A file's own name is kept, since includes are relative to a link and not to its target.
std::string inRealFolder(const std::string& file) {
  return fs::is_directory(file) ? realPath(file)
                                : report::absolutePath(path::filename(file), realPath(path::parent_path(file).str()));
}

Gpu gpuOf(llvm::StringRef file) {
  const std::string extension = path::extension(file).lower();
  return extension == ".hip" ? Gpu::Hip : extension == ".cu" || extension == ".cuh" ? Gpu::Cuda : Gpu::None;
}

}  // namespace

llvm::Expected<Project> Project::open(const CommandLine& arguments, Configuration& configuration) {
  Project project(arguments, configuration);
  for (const std::string& pattern : arguments.excluded) {
    llvm::StringRef text = llvm::StringRef(pattern).rtrim('/');
    text.consume_front("./");
    llvm::Expected<llvm::GlobPattern> glob = llvm::GlobPattern::create(text);
    if (!glob) return report::failure("--exclude=" + pattern + ": " + toString(glob.takeError()));
    project.excluded_.push_back(std::move(*glob));
  }
  if (llvm::Error error = arguments.paths.empty() ? project.addDatabase() : llvm::Error::success()) return error;
  for (const std::string& given : arguments.paths) {
    if (llvm::Error error = project.addPath(inRealFolder(given))) return error;
  }
  for (const auto& [file, origin] : project.sourceFiles_) {
    if (llvm::Error error = project.addUnits(file, origin, project.sources_)) return error;
  }
  for (const std::string& file : llvm::make_first_range(project.headerFiles_)) {
    llvm::Expected<const FileSettings*> settings = configuration.settingsFor(path::parent_path(file));
    if (!settings) return settings.takeError();
    const bool isJudged = project.sourceFiles_.empty() || project.namedHeaders_.contains(realPath(file));
    project.hasChecks_ = project.hasChecks_ || (isJudged && !(*settings)->enabled.empty());
  }
  const bool hasFiles = !project.sourceFiles_.empty() || !project.headerFiles_.empty();
  if (hasFiles && !project.hasChecks_ && !arguments.allowNoChecks) {
    return report::failure("no checks are enabled (see --checks and .clang-tidy)");
  }
  return project;
}

bool Project::isExcluded(llvm::StringRef file) const {
  if (excluded_.empty()) return false;
  const std::string relative = report::relativePath(file, arguments_->workingFolder);
  for (llvm::StringRef rest = relative; !rest.empty(); rest = path::parent_path(rest)) {
    const auto names = [&](const llvm::GlobPattern& glob) {
      return glob.match(rest) || glob.match(path::filename(rest));
    };
    if (llvm::any_of(excluded_, names)) return true;
  }
  return false;
}

llvm::Error Project::addDatabase() {
  llvm::Expected<Origin> origin = originOf(arguments_->workingFolder);
  if (!origin) return origin.takeError();
  std::map<std::string, std::string> roots;
  for (const std::string& file : llvm::make_first_range(origin->database->entries())) {
    if (llvm::StringRef(file).contains("/_deps/") || libraryOf(file) != Library::None || isExcluded(file)) continue;
    const auto [root, isNew] = roots.try_emplace(path::parent_path(file).str());
    if (isNew) root->second = projectRootOf(root->first, arguments_->workingFolder);
    sourceFiles_[file] = {root->second, origin->database};
  }
  if (sourceFiles_.empty()) return report::failure("no C++ source in " + origin->database->path());
  return llvm::Error::success();
}

llvm::Error Project::addPath(const std::string& given) {
  if (!fs::exists(given)) return report::failure("no such file or folder: " + given);
  const bool isFolder = fs::is_directory(given);
  llvm::Expected<Origin> origin = originOf(isFolder ? given : path::parent_path(given).str());
  if (!origin) return origin.takeError();
  if (!isFolder) {
    // Build systems and hooks hand over C files too.
    const bool isListed = origin->database != nullptr && origin->database->entries().contains(realPath(given));
    if (isExcluded(given) || (given.ends_with(".c") && !isListed)) return llvm::Error::success();
    if (!isSource(given) && !isHeader(given) && !isListed && !arguments_->flags)
      return report::failure("not a C++ file: " + given);
    // An includer would take a vendored header for third-party code, and not analyse it.
    const bool isOwnHeader =
        isHeader(given) && !isVendored(given, origin->root + "/") && libraryOf(given) == Library::None;
    (isOwnHeader ? headerFiles_ : sourceFiles_)[given] = *origin;
    if (isOwnHeader) namedHeaders_.insert(realPath(given));
    return llvm::Error::success();
  }
  std::vector<std::string> files = listCppFiles(given);
  std::erase_if(files, [&](const std::string& file) { return isExcluded(file); });
  std::erase_if(files, [&](const std::string& file) { return isHeader(file) && isVendored(file, given + "/"); });
  if (files.empty()) return report::failure("no C++ source in " + given);
  for (const std::string& file : files) (isHeader(file) ? headerFiles_ : sourceFiles_)[file] = *origin;
  return llvm::Error::success();
}

llvm::Expected<Project::Origin> Project::originOf(const std::string& folder) {
  Origin origin{projectRootOf(folder, arguments_->workingFolder), nullptr};
  const bool isChosen = !arguments_->database.empty();
  const std::string file = isChosen            ? arguments_->database
                           : arguments_->flags ? ""
                                               : Database::find(folder, origin.root);
  if (file.empty()) return origin;
  if (!databases_.contains(file)) {
    if (llvm::Error error = Database::load(file).moveInto(databases_[file])) return error;
  }
  if (isChosen || databases_[file].isUsable()) origin.database = &databases_[file];
  return origin;
}

llvm::Expected<std::vector<Unit>> Project::includersOf(const std::set<std::string>& headers) {
  std::map<std::string, std::set<std::string>> byRoot;
  for (const std::string& header : headers) {
    byRoot[projectRootOf(path::parent_path(header), arguments_->workingFolder)].insert(header);
  }
  std::vector<Unit> units;
  for (const auto& [root, itsHeaders] : byRoot) {
    for (const std::string& file : possibleIncluders(root, itsHeaders)) {
      if (sourceFiles_.contains(file) || isExcluded(file)) continue;
      llvm::Expected<Origin> origin = originOf(path::parent_path(file).str());
      if (!origin) return origin.takeError();
      if (llvm::Error error = addUnits(file, *origin, units)) return error;
    }
  }
  return units;
}

llvm::Expected<std::optional<Unit>> Project::unitOf(const std::string& file) {
  if (isExcluded(file) || !fs::is_regular_file(file)) return std::nullopt;
  const auto named = sourceFiles_.find(file);
  llvm::Expected<Origin> origin = named != sourceFiles_.end() ? named->second : originOf(path::parent_path(file).str());
  if (!origin) return origin.takeError();
  std::vector<Unit> units;
  if (llvm::Error error = addUnits(file, *origin, units)) return error;
  return units.empty() ? std::nullopt : std::optional(std::move(units.front()));
}

llvm::Expected<std::vector<Unit>> Project::strayHeaders(const std::set<std::string>& reached,
                                                        const std::set<std::string>& analysedInFull) {
  std::set<std::string> seen;
  if (!headerFiles_.empty()) llvm::transform(reached, std::inserter(seen, seen.end()), realPath);
  const auto isStray = [&](const std::string& file) {
    const std::string real = realPath(file);
    if (namedHeaders_.contains(real)) return !analysedInFull.contains(real);
    // Fragments such as .inl files do not stand alone.
    const bool isWhole = path::extension(file).starts_with_insensitive(".h") || file.ends_with(".cuh");
    std::string text;
    return isWhole && !seen.contains(real) &&
           (llvm::errorToBool(report::readText(file).moveInto(text)) || namesTensorLibrary(text));
  };
  std::vector<Unit> units;
  for (const auto& [file, origin] : headerFiles_) {
    if (llvm::Error error = isStray(file) ? addUnits(file, origin, units) : llvm::Error::success()) return error;
  }
  return units;
}

/// A list of files, or a database, no longer names one that has moved. Its neighbours speak for it.
bool Project::covers(const std::string& file) const {
  const auto lists = [&](const std::string& given) { return wouldList(realPath(given), file); };
  const auto isNeighbour = [&](const auto& other) { return path::parent_path(other.first) == path::parent_path(file); };
  return llvm::any_of(arguments_->paths, lists) || (isSource(file) && llvm::any_of(sourceFiles_, isNeighbour));
}

llvm::Expected<bool> Project::bringsIntoView(const Move& move) {
  const auto& [from, to] = move;
  if (!isSource(to) && !isHeader(to)) return false;
  if (isExcluded(from) || (covers(to) && !covers(from)) || gpuOf(from) != gpuOf(to)) return true;
  const FileSettings* before = nullptr;
  const FileSettings* after = nullptr;
  if (llvm::Error error = configuration_->settingsFor(path::parent_path(from)).moveInto(before)) return error;
  if (llvm::Error error = configuration_->settingsFor(path::parent_path(to)).moveInto(after)) return error;
  if (!llvm::includes(before->enabled, after->enabled) || !llvm::includes(before->promoted, after->promoted))
    return true;
  const std::string root = projectRootOf(path::parent_path(to), arguments_->workingFolder);
  // How the compiler spelt the old path is not known, so a filter that needs that spelling counts as hiding it.
  return isHeader(from) && (isVendored(from, root + "/") || !before->showsHeader({from}, root));
}

std::set<std::string> Project::expectedModels() const {
  if (!arguments_->changedSince.empty()) return {};
  if (!arguments_->models.empty()) return {arguments_->models.begin(), arguments_->models.end()};
  // A .clang-tidy file speaks for the whole project, of which this run may see only a part.
  const auto isRoot = [&](const std::string& given) {
    return fs::is_directory(given) && realPath(given) == projectRootOf(realPath(given), arguments_->workingFolder);
  };
  return excluded_.empty() && llvm::all_of(arguments_->paths, isRoot) ? models_ : std::set<std::string>();
}

llvm::Error Project::addUnits(const std::string& file, const Origin& origin, std::vector<Unit>& units) {
  llvm::Expected<const FileSettings*> settings = configuration_->settingsFor(path::parent_path(file));
  if (!settings) return settings.takeError();
  if ((*settings)->enabled.empty()) return llvm::Error::success();
  hasChecks_ = true;
  if (!fs::is_regular_file(file)) {
    gaps_.push_back({{.path = file, .sourceLine = ""}, fs::exists(file) ? "cannot be read" : "does not exist"});
    return llvm::Error::success();
  }

  std::vector<Command> commands;
  if (origin.database != nullptr) {
    const auto entry = origin.database->entries().find(realPath(file));
    if (entry != origin.database->entries().end()) commands = entry->second;
  }
  const bool isExact = !commands.empty();
  if (!isExact) {
    const Command none{arguments_->flags ? arguments_->workingFolder : origin.root, {}};
    commands.push_back(origin.database != nullptr ? origin.database->borrowedFor(file).value_or(none) : none);
  }
  std::set<std::string> distinct;
  for (Command& command : commands) {
    llvm::Expected<Unit> unit = makeUnit(file, origin, std::move(command), isExact, **settings);
    if (!unit) return unit.takeError();
    if (distinct.insert(encode(unit->flags)).second) units.push_back(std::move(*unit));
  }
  return llvm::Error::success();
}

llvm::Expected<Unit> Project::makeUnit(const std::string& file, const Origin& origin, Command command, bool isExact,
                                       const FileSettings& settings) {
  std::vector<std::string>& words = command.words;
  if (arguments_->flags) llvm::append_range(words, *arguments_->flags);
  const auto list = [](const auto& option) { return option.value_or(std::vector<std::string>()); };
  std::erase_if(words,
                [&](const std::string& word) { return llvm::is_contained(list(settings.options.RemovedArgs), word); });
  const std::vector<std::string> before = list(settings.options.ExtraArgsBefore);
  const auto firstOption =
      llvm::find_if(words, [](llvm::StringRef word) { return word.starts_with("-") || word.starts_with("@"); });
  words.insert(firstOption, before.begin(), before.end());
  llvm::append_range(words, list(settings.options.ExtraArgs));

  Unit unit;
  unit.file = file;
  unit.directory = fs::is_directory(command.directory) ? command.directory : origin.root;
  if (llvm::Error error = parseFlags(words, unit.directory).moveInto(unit.flags)) return error;
  if (unit.flags.gpu == Gpu::None) unit.flags.gpu = gpuOf(file);

  const bool isGuess = !isExact && llvm::none_of(unit.flags.folders, [](const IncludeFolder& folder) {
    return folder.kind == IncludeFolder::Kind::Angled || folder.kind == IncludeFolder::Kind::Quote;
  });
  if (isGuess) {
    unit.search = ProjectSearch::First;
  } else if (isMsvcCommand(words) || (!isExact && !arguments_->flags)) {
    unit.search = ProjectSearch::LastResort;
  }
  unit.hasNoFlags = origin.database == nullptr && !arguments_->flags;
  unit.projectRoot = origin.root;

  if (!libraries_.contains(origin.root)) {
    if (auto error = InstalledLibraries::find(origin.root, arguments_->torch).moveInto(libraries_[origin.root]))
      return error;
  }
  libraries_[origin.root].complete(unit.flags, isGuess);
  if (llvm::Error error = analysisOptions(settings.options, file, unit.directory).moveInto(unit.analysis)) return error;
  for (const std::string& model : unit.analysis.models) {
    if (llvm::Error error = models_.insert(model).second ? checkModel(model) : llvm::Error::success()) return error;
  }
  return unit;
}

}  // namespace tensor_tidy::driver
