#include "checker/driver/project/installed_libraries.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/Regex.h>

#include <algorithm>
#include <array>

#include "checker/driver/project/file_tree.h"
#include "checker/driver/sort_stably.h"
#include "checker/report/files.h"

namespace tensor_tidy::driver {
namespace {

namespace path = llvm::sys::path;

constexpr int kOldestStandard = 17;
constexpr llvm::StringLiteral kTorchApi = "/torch/csrc/api/include";

struct Layout {
  Library library;
  llvm::StringLiteral name;
  llvm::StringLiteral header;   ///< Relative to the include folder.
  llvm::StringLiteral folders;  ///< Where that folder may be, below a prefix.
};

constexpr auto kLayouts = std::to_array<Layout>({
    {Library::LibTorch, "LibTorch", "ATen/ATen.h",
     "{include,.,lib/python3*/{site,dist}-packages/torch/include,torch/include}"},
    {Library::OpenCv, "OpenCV", "opencv2/core.hpp", "{include/opencv[45],include}"},
    {Library::OnnxRuntime, "ONNX Runtime", "onnxruntime_cxx_api.h", "include{,/onnxruntime,/onnxruntime/core/session}"},
    {Library::OpenVino, "OpenVINO", "openvino/openvino.hpp", "{include,runtime/include}"},
});

const Layout& layoutOf(Library library) { return *std::ranges::find(kLayouts, library, &Layout::library); }

std::string variable(const char* name) { return llvm::sys::Process::GetEnv(name).value_or(""); }

/// The path of a CMake package file, such as share/cmake/Torch, stands for its prefix.
std::string prefixOf(llvm::StringRef folder) {
  static const llvm::Regex packageFolder("/(share|lib|lib64|lib/[^/]+-linux-[^/]+|runtime)/cmake(/.*)?$");
  return packageFolder.sub("", folder);
}

/// Most specific first.
std::vector<std::string> prefixes(const std::string& projectRoot) {
  std::vector<std::string> result;
  const std::string named =
      llvm::join_items(':', variable("Torch_DIR"), variable("OpenCV_DIR"), variable("onnxruntime_DIR"),
                       variable("OpenVINO_DIR"), variable("LIBTORCH"), variable("CMAKE_PREFIX_PATH"));
  for (const llvm::StringRef folder : llvm::split(named, ':')) result.push_back(prefixOf(folder));
  llvm::append_range(result, matchingPaths(projectRoot, "{,*/}{libtorch,onnxruntime*,onnxruntime*/*}"));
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

std::vector<std::string> includeFolders(const Layout& layout, const std::vector<std::string>& prefixes) {
  for (const std::string& prefix : prefixes) {
    for (const std::string& folder : matchingPaths(prefix, layout.folders)) {
      if (!llvm::sys::fs::exists(folder + "/" + layout.header)) continue;
      if (layout.library == Library::LibTorch) return {folder, folder + kTorchApi.str()};
      return {folder};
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

llvm::StringRef nameOf(Library library) { return layoutOf(library).name; }

llvm::StringRef mainHeaderOf(Library library) { return layoutOf(library).header; }

llvm::Expected<InstalledLibraries> InstalledLibraries::find(const std::string& projectRoot, const std::string& torch) {
  InstalledLibraries found;
  found.torchIsChosen_ = !torch.empty();
  const std::vector<std::string> everywhere = prefixes(projectRoot);
  for (const Layout& layout : kLayouts) {
    const bool isChosen = found.torchIsChosen_ && layout.library == Library::LibTorch;
    found.folders_[layout.library] = includeFolders(layout, isChosen ? std::vector{prefixOf(torch)} : everywhere);
    if (isChosen && found.folders_[layout.library].empty()) {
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
    const auto isLibrary = [&](const IncludeFolder& folder) {
      return provides(folder, library) ||
             (library == Library::LibTorch && folder.path.ends_with(kTorchApi) && llvm::sys::fs::exists(folder.path));
    };
    if (library == Library::LibTorch && torchIsChosen_) std::erase_if(flags.folders, isLibrary);
    const auto named = std::ranges::find_if(flags.folders, isLibrary);
    if (named == flags.folders.end()) {
      std::ranges::for_each(folders, add);
    } else if (library == Library::LibTorch && !named->path.ends_with(kTorchApi)) {
      add(named->path + kTorchApi.str());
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
