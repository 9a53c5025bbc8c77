#include "checker/driver/project/installed_libraries.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/Regex.h>

#include <algorithm>

#include "checker/driver/project/file_tree.h"
#include "checker/driver/sort_stably.h"
#include "checker/report/files.h"

namespace tensor_tidy::driver {
namespace {

namespace path = llvm::sys::path;

constexpr int kOldestStandard = 17;

std::string variable(llvm::StringRef name) { return llvm::sys::Process::GetEnv(name).value_or(""); }

/// The path of a CMake package file, such as share/cmake/Torch, stands for its prefix.
std::string prefixOf(llvm::StringRef folder) {
  static const llvm::Regex packageFolder("/(share|lib|lib64|lib/[^/]+-linux-[^/]+|runtime)/cmake(/.*)?$");
  return packageFolder.sub("", folder);
}

std::vector<std::string> prefixesIn(llvm::ArrayRef<llvm::StringRef> variables) {
  std::vector<std::string> result;
  for (const llvm::StringRef name : variables) {
    const std::string folders = variable(name);
    for (const llvm::StringRef folder : llvm::split(folders, ':')) {
      if (path::is_absolute(folder)) result.push_back(prefixOf(folder));
    }
  }
  return result;
}

/// Where any library may be. Most specific first.
std::vector<std::string> commonPrefixes(const std::string& projectRoot) {
  std::vector<llvm::StringRef> variables;
  std::vector<llvm::StringRef> unpacked;
  for (const Library library : packagedLibraries()) {
    llvm::append_range(variables, wordsOf(identityOf(library).installation.variables));
    llvm::append_range(unpacked, wordsOf(identityOf(library).installation.unpackedAs));
  }
  variables.emplace_back("CMAKE_PREFIX_PATH");
  std::vector<std::string> result = prefixesIn(variables);
  llvm::append_range(result, matchingPaths(projectRoot, "{,*/}{" + llvm::join(unpacked, ",") + "}"));
  result.insert(result.end(), {variable("VIRTUAL_ENV"), variable("CONDA_PREFIX")});
  llvm::append_range(result, matchingPaths(projectRoot, "{.venv,venv}"));
  if (const auto python = llvm::sys::findProgramByName("python3"); python && !python->starts_with("/usr/bin/")) {
    result.push_back(path::parent_path(path::parent_path(*python)).str());
  }
  llvm::append_range(result, matchingPaths(variable("HOME"), "{.local,libtorch}"));
  result.insert(result.end(), {"/opt/libtorch", "/usr/local/libtorch", "/usr/local", "/usr"});
  std::erase_if(result, [](const std::string& prefix) { return !path::is_absolute(prefix); });
  return result;
}

std::vector<std::string> includeFolders(Library library, const std::vector<std::string>& prefixes) {
  const Installation& installation = identityOf(library).installation;
  for (const std::string& prefix : prefixes) {
    for (const std::string& folder : matchingPaths(prefix, installation.includeFolders)) {
      if (!llvm::sys::fs::exists(folder + "/" + mainHeaderOf(library))) continue;
      if (installation.secondFolder.empty()) return {folder};
      return {folder, folder + "/" + installation.secondFolder.str()};
    }
  }
  return {};
}

/// The two digits that the pattern's last group captures in the file, or zero.
int standardIn(const std::string& file, const char* pattern) {
  std::string text;
  llvm::SmallVector<llvm::StringRef> groups;
  int standard = 0;
  if (!llvm::errorToBool(report::readText(file).moveInto(text)) && llvm::Regex(pattern).match(text, &groups)) {
    groups.back().getAsInteger(10, standard);
  }
  return standard;
}

}  // namespace

llvm::StringRef nameOf(Library library) { return identityOf(library).name; }

llvm::StringRef mainHeaderOf(Library library) { return identityOf(library).headers.main; }

llvm::Expected<InstalledLibraries> InstalledLibraries::find(const std::string& projectRoot, const std::string& torch) {
  InstalledLibraries found;
  found.torchIsChosen_ = !torch.empty();
  const std::vector<std::string> everywhere = commonPrefixes(projectRoot);
  for (const Library library : packagedLibraries()) {
    const bool isChosen = found.torchIsChosen_ && library == Library::LibTorch;
    std::vector<std::string> candidates =
        isChosen ? std::vector{prefixOf(torch)} : prefixesIn(wordsOf(identityOf(library).installation.variables));
    if (!isChosen) llvm::append_range(candidates, everywhere);
    found.folders_[library] = includeFolders(library, candidates);
    if (isChosen && found.folders_[library].empty()) {
      return report::failure("--torch: no LibTorch headers (include/ATen/ATen.h) in " + torch);
    }
  }
  found.companions_ = matchingPaths("/usr", "include/eigen3");
  const std::string cuda = variable("CUDA_HOME");
  found.cudaToolkit_ = matchingPaths(cuda.empty() ? "/usr/local/cuda" : cuda, "include{,/cccl}");
  // Debian's toolkit is in the folder that is searched anyway.
  std::erase(found.cudaToolkit_, "/usr/include");
  for (const std::string& prefix : everywhere) {
    const std::vector<std::string> python = matchingPaths(prefix, "include/python3*/Python.h");
    if (python.empty()) continue;
    found.companions_.push_back(path::parent_path(python.back()).str());
    break;
  }
  for (const std::string& file :
       matchingPaths(projectRoot, "{CMakeLists.txt,setup.py,meson.build,Makefile,*.pro,*.vcxproj}")) {
    found.projectStandard_ =
        std::max(found.projectStandard_, standardIn(file, R"((CXX_STANDARD +|cxx_std_|(c|gnu)\+\+|stdcpp)(2[036]))"));
  }
  return found;
}

bool InstalledLibraries::holds(const IncludeFolder& folder, llvm::StringRef header) {
  const auto [known, isNew] = exists_.try_emplace(folder.path + "/" + header.str());
  if (isNew) known->second = llvm::sys::fs::exists(known->first);
  return known->second;
}

void InstalledLibraries::completeGpuToolkit(Flags& flags, bool isGuess) {
  bool isNamed = false;
  for (IncludeFolder& folder : flags.folders) {
    isNamed = isNamed || holds(folder, "cuda_runtime.h");
    // A toolkit is no code of the user's, even when -I names it.
    if (holds(folder, "cuda_runtime.h") || holds(folder, "thrust/version.h") || holds(folder, "hip/hip_runtime.h")) {
      folder.kind = std::max(folder.kind, IncludeFolder::Kind::System);
    }
  }
  // nvcc finds its own headers, so its commands do not name them.
  if (isNamed || (!isGuess && flags.gpu != Gpu::Cuda)) return;
  for (const std::string& path : cudaToolkit_) flags.folders.push_back({IncludeFolder::Kind::System, path});
}

int InstalledLibraries::standardFor(const IncludeFolder& folder) {
  const auto [known, isNew] = standards_.try_emplace(folder.path);
  if (isNew) known->second = standardIn(folder.path + "/ATen/ATen.h", R"(#error C\+\+([0-9][0-9]) or later)");
  return known->second;
}

void InstalledLibraries::complete(Flags& flags, bool isGuess) {
  using Kind = IncludeFolder::Kind;
  const auto add = [&](const std::string& path) {
    // The compiler searches these by itself, and naming them would upset the order that #include_next relies on.
    const bool isBuiltIn = path == "/usr/include" || path == "/usr/local/include";
    const IncludeFolder folder{Kind::System, path};
    if (!isBuiltIn && !llvm::is_contained(flags.folders, folder)) flags.folders.push_back(folder);
  };
  for (const auto& [library, folders] : folders_) {
    const llvm::StringRef second = identityOf(library).installation.secondFolder;
    const auto isSecond = [&](const IncludeFolder& folder) {
      return !second.empty() && folder.path.ends_with("/" + second.str());
    };
    const auto isLibrary = [&](const IncludeFolder& folder) {
      return provides(folder, library) || (isSecond(folder) && llvm::sys::fs::exists(folder.path));
    };
    if (library == Library::LibTorch && torchIsChosen_) std::erase_if(flags.folders, isLibrary);
    const auto named = std::ranges::find_if(flags.folders, isLibrary);
    if (named == flags.folders.end()) {
      std::ranges::for_each(folders, add);
    } else if (!second.empty() && !isSecond(*named)) {
      add(named->path + "/" + second.str());
    }
  }
  if (isGuess) std::ranges::for_each(companions_, add);
  completeGpuToolkit(flags, isGuess);
  sortStably(flags.folders, &IncludeFolder::kind);

  int standard = std::max(kOldestStandard, isGuess ? projectStandard_ : 0);
  for (const IncludeFolder& folder : flags.folders) {
    if (provides(folder, Library::LibTorch)) standard = std::max(standard, standardFor(folder));
  }
  if (llvm::none_of(flags.language, [](llvm::StringRef flag) { return flag.starts_with("-std="); })) {
    flags.language.push_back("-std=gnu++" + std::to_string(standard));
  }
}

}  // namespace tensor_tidy::driver
