#include "checker/frontend/user_code.h"

#include <clang/Basic/FileManager.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <array>

namespace tensor_tidy {
namespace {

namespace path = llvm::sys::path;

constexpr auto kVendorFolders = std::to_array<llvm::StringLiteral>(
    {"third_party", "third-party", "thirdparty", "3rdparty", "3rd_party", "extern", "external", "vendor", "_deps",
     "site-packages", "dist-packages", "vcpkg_installed", ".conan", ".conan2", "eigen3", "boost", "pybind11"});

constexpr auto kSystemFolders = std::to_array<llvm::StringLiteral>({"/usr/include", "/usr/local/include"});

Library libraryOfFolder(llvm::StringRef folder) {
  if (folder.empty()) return Library::None;
  thread_local llvm::StringMap<Library> known;
  if (const auto found = known.find(folder); found != known.end()) return found->second;
  const auto isRoot = [&](const HeaderTree& tree) {
    return path::filename(folder) == tree.folder && llvm::sys::fs::exists(folder + "/" + tree.marker);
  };
  const auto* owner = llvm::find_if(
      packagedLibraries(), [&](Library library) { return llvm::any_of(identityOf(library).headers.trees, isRoot); });
  const Library library = owner != packagedLibraries().end() ? *owner : libraryOfFolder(path::parent_path(folder));
  known[folder] = library;
  return library;
}

llvm::SmallString<256> absolutePath(const clang::SourceManager& sources, clang::FileID file) {
  llvm::SmallString<256> name;
  if (const clang::OptionalFileEntryRef entry = sources.getFileEntryRefForID(file)) {
    name = entry->getName();
    sources.getFileManager().makeAbsolutePath(name);
    path::remove_dots(name, /*remove_dot_dot=*/true);
  }
  return name;
}

}  // namespace

Library libraryOf(llvm::StringRef file) {
  const llvm::StringRef name = path::filename(file);
  for (const Library library : packagedLibraries()) {
    const Headers& headers = identityOf(library).headers;
    if (headers.isLoose(name) && name.ends_with(path::extension(headers.looseMarker)) &&
        llvm::sys::fs::exists(path::parent_path(file) + "/" + headers.looseMarker))
      return library;
  }
  return libraryOfFolder(path::has_extension(name) ? path::parent_path(file) : file);
}

bool isVendored(llvm::StringRef file, llvm::StringRef own) {
  for (llvm::StringRef folder = path::parent_path(file); folder.size() > 1; folder = path::parent_path(folder)) {
    if (own.starts_with(folder) && own.substr(folder.size()).starts_with("/")) return false;
    const auto named = [&](llvm::StringRef name) { return path::filename(folder).equals_insensitive(name); };
    if (std::ranges::any_of(kVendorFolders, named) || llvm::is_contained(kSystemFolders, folder)) return true;
  }
  return false;
}

bool isUserCode(const clang::SourceManager& sources, clang::SourceLocation location) {
  if (location.isInvalid()) return false;
  location = sources.getExpansionLoc(location);
  const clang::FileID file = sources.getFileID(location);
  if (file == sources.getMainFileID()) return true;
  if (sources.isInSystemHeader(location)) return false;
  const llvm::SmallString<256> name = absolutePath(sources, file);
  return !name.empty() && libraryOf(name) == Library::None &&
         !isVendored(name, absolutePath(sources, sources.getMainFileID()));
}

}  // namespace tensor_tidy
