#include "checker/libraries/torch/model_files.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <algorithm>

namespace tensor_tidy {

std::optional<std::string> ModelFiles::locate(const std::optional<std::string>& path, bool isOnlyModel) {
  namespace paths = llvm::sys::path;
  const auto exists = [&](const std::string& file) {
    const auto [entry, isNew] = exists_.try_emplace(file);
    if (isNew) entry->second = llvm::sys::fs::is_regular_file(file);
    return entry->second;
  };
  // What the user names outranks a file that happens to lie nearby.
  const auto sharedNames = [&](llvm::StringRef model) {
    const auto own = std::mismatch(paths::rbegin(model), paths::rend(model), paths::rbegin(*path), paths::rend(*path));
    return std::distance(paths::rbegin(model), own.first);
  };
  if (path && !options_.models.empty()) {
    const std::string& model = *std::ranges::max_element(options_.models, {}, sharedNames);
    if (sharedNames(model) > 0 && exists(model)) return model;
  }
  if (path && paths::is_absolute(*path) && exists(*path)) return path;
  for (const std::string& folder :
       path&& paths::is_relative(*path) ? options_.modelFolders : std::vector<std::string>()) {
    llvm::SmallString<256> file(folder);
    paths::append(file, *path);
    if (exists(file.str().str())) return file.str().str();
  }
  if (!isOnlyModel || options_.models.size() != 1) return {};
  exists(options_.models[0]);
  return options_.models[0];
}

const script::Module* ModelFiles::read(const std::string& file, Location where) {
  const auto [entry, isNew] = modules_.try_emplace(file);
  if (isNew) {
    script::ArchiveResult archive = script::readArchive(file);
    entry->second = std::move(archive.module);
    if (!entry->second) failures_.push_back({where, "cannot read model '" + file + "': " + archive.error});
  }
  return entry->second ? &*entry->second : nullptr;
}

std::vector<std::string> ModelFiles::pathsTried() const {
  const auto paths = llvm::make_first_range(exists_);
  return {paths.begin(), paths.end()};
}

}  // namespace tensor_tidy
