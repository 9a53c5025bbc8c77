#include "checker/plugin/check_options.h"

#include <clang-tidy/ClangTidyOptions.h>
#include <clang-tidy/GlobList.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <algorithm>

#include "checker/checks/registry.h"
#include "checker/report/files.h"
#include "checker/torchscript/script.h"

namespace tensor_tidy {
namespace {

using Names = std::vector<llvm::StringRef>;

llvm::Error unknown(llvm::StringRef what, llvm::StringRef name, const Names& known) {
  const auto distance = [&](llvm::StringRef candidate) {
    return candidate.starts_with_insensitive(name) ? 0 : name.edit_distance_insensitive(candidate);
  };
  return report::failure("unknown " + what + " '" + name + "'; did you mean '" +
                         *std::ranges::min_element(known, {}, distance) + "'?");
}

Names checkNames() {
  Names names;
  for (const CheckInfo& check : allChecks()) names.emplace_back(check.name);
  return names;
}

/// Also true of "tenser-", so that a slip in the prefix does not turn a check off unseen, but not of "vendor-".
bool isMeantForUs(llvm::StringRef name) {
  const llvm::StringRef module = name.substr(0, name.find_first_of("-._"));
  return module.starts_with_insensitive("t") && module.size() <= 7 && module.edit_distance_insensitive("tensor") <= 2;
}

llvm::Error checkGlobs(const std::optional<std::string>& globs) {
  if (!globs) return llvm::Error::success();
  const clang::tidy::GlobList list(*globs);
  for (const auto& glob : list.getItems()) {
    const auto matches = [&](llvm::StringRef name) { return glob.Regex.match(name); };
    if (isMeantForUs(glob.Text) && std::ranges::none_of(checkNames(), matches)) return unknownCheck(glob.Text);
  }
  return llvm::Error::success();
}

Names listOption(const clang::tidy::ClangTidyOptions& options, llvm::StringRef name, llvm::StringRef separators) {
  Names items;
  if (const auto found = options.CheckOptions.find(name); found != options.CheckOptions.end()) {
    llvm::SmallVector<llvm::StringRef> parts;
    llvm::SplitString(found->second.Value, parts, separators);
    for (const llvm::StringRef part : parts) {
      if (!part.trim().empty()) items.push_back(part.trim());
    }
  }
  return items;
}

/// From the source's folder up to the outermost one that marks a project, then the build folder.
std::vector<std::string> modelFolders(llvm::StringRef sourceFile, llvm::StringRef buildFolder) {
  std::vector<std::string> folders;
  size_t inProject = 1;
  for (auto folder = llvm::sys::path::parent_path(sourceFile); !folder.empty();
       folder = llvm::sys::path::parent_path(folder)) {
    folders.push_back(folder.str());
    const auto has = [&](const char* name) { return llvm::sys::fs::exists(folder + "/" + name); };
    if (has(".git") || has(".clang-tidy") || has("CMakeLists.txt")) inProject = folders.size();
    if (has(".git")) break;
  }
  folders.resize(inProject);
  if (!llvm::is_contained(folders, buildFolder)) folders.push_back(buildFolder.str());
  return folders;
}

}  // namespace

llvm::Error unknownCheck(llvm::StringRef name) { return unknown("check", name, checkNames()); }

llvm::Error checkSpelling(const clang::tidy::ClangTidyOptions& options) {
  if (llvm::Error error = checkGlobs(options.Checks)) return error;
  if (llvm::Error error = checkGlobs(options.WarningsAsErrors)) return error;
  const Names known = {kDevicesOption, kModelsOption};
  for (const llvm::StringRef name : options.CheckOptions.keys()) {
    if (isMeantForUs(name) && !llvm::is_contained(known, name)) return unknown("option", name, known);
  }
  return llvm::Error::success();
}

llvm::Error checkModel(const std::string& path) {
  const script::ArchiveResult archive = script::readArchive(path);
  return archive.module ? llvm::Error::success()
                        : report::failure("cannot read model '" + path + "': " + archive.error);
}

llvm::Expected<AnalysisOptions> analysisOptions(const clang::tidy::ClangTidyOptions& options,
                                                llvm::StringRef sourceFile, llvm::StringRef buildFolder) {
  AnalysisOptions result;
  const Names devices = {"cpu", "cuda", "hip", "mps", "xpu", "xla", "vulkan", "metal"};
  for (const llvm::StringRef device : listOption(options, kDevicesOption, ",; \n")) {
    if (!llvm::is_contained(devices, device.lower())) {
      return report::failure("unknown device '" + device + "'; choose among " + llvm::join(devices, ", "));
    }
    result.devices.push_back(device.lower());
  }
  result.modelFolders = modelFolders(sourceFile, buildFolder);
  for (const llvm::StringRef model : listOption(options, kModelsOption, ";\n")) {
    const auto folder = std::ranges::find_if(result.modelFolders, [&](const std::string& folder) {
      return llvm::sys::fs::is_regular_file(report::absolutePath(model, folder));
    });
    if (folder == result.modelFolders.end()) return report::failure("cannot find the model '" + model + "'");
    result.models.push_back(report::absolutePath(model, *folder));
  }
  return result;
}

}  // namespace tensor_tidy
