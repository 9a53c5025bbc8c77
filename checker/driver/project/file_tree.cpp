#include "checker/driver/project/file_tree.h"

#include <glob.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <map>
#include <set>

#include "checker/driver/project/git.h"
#include "checker/frontend/user_code.h"
#include "checker/report/files.h"

namespace tensor_tidy::driver {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// Whether git tracks C++ in a folder that looks like a build's, other than as part of a committed build.
bool holdsTrackedSources(llvm::StringRef folder) {
  if (repositoryOf(folder).empty()) return false;
  static std::map<std::string, bool> known;
  const auto [entry, isNew] = known.try_emplace(folder.str(), true);
  // If git cannot say, the folder is checked.
  std::string listing;
  if (!isNew || llvm::errorToBool(git(folder, {"ls-files", "-z"}).moveInto(listing))) return entry->second;
  const auto files = llvm::split(listing, '\0');
  entry->second = llvm::any_of(files, [](llvm::StringRef file) { return isSource(file) || isHeader(file); }) &&
                  !llvm::is_contained(files, "CMakeCache.txt") && !llvm::is_contained(files, "build.ninja");
  return entry->second;
}

bool isSkipped(llvm::StringRef folder) {
  const llvm::StringRef name = path::filename(folder);
  const auto has = [&](llvm::StringRef entry) { return fs::exists(folder + "/" + entry); };
  if (name.starts_with(".") || llvm::is_contained({"CMakeFiles", "_deps", "node_modules", "site-packages",
                                                   "dist-packages", "vcpkg_installed", "__pycache__"},
                                                  name)) {
    return true;
  }
  // Deeper in a project, a folder of this name is as likely to hold sources.
  const bool isNamedBuild =
      name == "build" && (has("Makefile") || has("../.git") || has("../setup.py") || has("../pyproject.toml"));
  // A build in the source folder leaves its cache beside the CMakeLists.txt.
  const bool isBuild = has("CMakeCache.txt") || has("build.ninja") || has("CACHEDIR.TAG") || isNamedBuild ||
                       name.starts_with("cmake-build-") || name.starts_with("bazel-");
  const bool isEnvironment = has("pyvenv.cfg") || has("conda-meta");
  const bool isLibrary = has("include/ATen/ATen.h") && (has("share/cmake/Torch") || name == "libtorch");
  const bool isLibrarySource = llvm::any_of(packagedLibraries(), [&](Library library) {
    return llvm::any_of(wordsOf(identityOf(library).headers.sourceFolders), has);
  });
  return isEnvironment || isLibrary || isLibrarySource || libraryOf(folder) != Library::None ||
         (isBuild && !has("CMakeLists.txt") && !holdsTrackedSources(folder));
}

bool isListed(llvm::StringRef file) {
  return (isSource(file) || isHeader(file)) && !path::filename(file).starts_with(".") &&
         libraryOf(file) == Library::None;
}

void walk(const std::string& folder, bool withTemplates, std::set<fs::UniqueID>& seen,
          std::vector<std::string>& files) {
  std::vector<std::pair<bool, std::string>> subfolders;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error, /*follow_symlinks=*/false), end; !error && entry != end;
       entry.increment(error)) {
    const std::string& name = entry->path();
    if (entry->type() != fs::file_type::regular_file && fs::is_directory(name)) {
      subfolders.emplace_back(entry->type() == fs::file_type::symlink_file, name);
    } else if (isListed(name) || (withTemplates && isHeaderTemplate(name))) {
      files.push_back(name);
    }
  }
  // Listed as a file, so that the run says that it could not be read.
  if (error) files.push_back(folder);
  std::ranges::sort(subfolders);
  for (const auto& [isLink, subfolder] : subfolders) {
    fs::UniqueID id;
    if (!isSkipped(subfolder) && !fs::getUniqueID(subfolder, id) && seen.insert(id).second)
      walk(subfolder, withTemplates, seen, files);
  }
}

}  // namespace

bool isSource(llvm::StringRef file) {
  const llvm::StringRef extension = path::extension(file);
  return extension == ".C" ||
         llvm::is_contained({".cpp", ".cc", ".cxx", ".c++", ".cppm", ".ixx", ".cu", ".hip", ".mm"}, extension.lower());
}

bool isHeader(llvm::StringRef file) {
  return llvm::is_contained({".h", ".hpp", ".hh", ".hxx", ".h++", ".cuh", ".inl", ".ipp", ".tpp", ".tcc", ".inc"},
                            path::extension(file).lower());
}

bool isHeaderTemplate(llvm::StringRef file) {
  return (file.consume_back(".in") || file.consume_back(".cmake")) && isHeader(file);
}

std::vector<std::string> listCppFiles(const std::string& folder, bool withTemplates) {
  std::set<fs::UniqueID> seen;
  if (fs::UniqueID id; !fs::getUniqueID(folder, id)) seen.insert(id);
  std::vector<std::string> files;
  walk(folder, withTemplates, seen, files);
  std::ranges::sort(files);
  return files;
}

bool wouldList(llvm::StringRef folder, llvm::StringRef file) {
  if (!report::isWithin(file, folder) || !isListed(file)) return false;
  for (file = path::parent_path(file); file.size() > folder.size(); file = path::parent_path(file)) {
    if (isSkipped(file)) return false;
  }
  return true;
}

bool isWideText(llvm::StringRef text) { return text.take_front(4).contains('\0'); }

bool startsAWord(llvm::StringRef text, llvm::StringRef start) {
  for (size_t at = text.find(start); at != llvm::StringRef::npos; at = text.find(start, at + 1)) {
    if (at == 0 || !llvm::isAlnum(text[at - 1])) return true;
  }
  return false;
}

bool namesTensorLibrary(llvm::StringRef text) {
  const auto appears = [&](llvm::StringRef word) {
    return word.ends_with("::") ? startsAWord(text, word) : text.contains(word);
  };
  const auto opensALibrary = [](llvm::StringRef rest) {
    return isLibraryNamespace(rest.ltrim().take_while(llvm::isAlnum));
  };
  return isWideText(text) || llvm::any_of(llvm::drop_begin(llvm::split(text, "using namespace")), opensALibrary) ||
         llvm::any_of(packagedLibraries(), [&](Library library) {
           return llvm::any_of(wordsOf(identityOf(library).headers.mentions), appears);
         });
}

bool namesASite(llvm::StringRef text) {
  return llvm::any_of(tellingSiteNames(), [&](llvm::StringRef name) { return startsAWord(text, name); });
}

size_t sharedFolders(llvm::StringRef one, llvm::StringRef other) {
  return std::count(one.begin(), std::ranges::mismatch(one, other).in1, '/');
}

std::string realPath(const std::string& file) {
  llvm::SmallString<256> real;
  return fs::real_path(file, real) ? file : std::string(real);
}

std::string repositoryOf(llvm::StringRef folder) {
  while (!folder.empty() && !fs::exists(folder + "/.git")) folder = path::parent_path(folder);
  return folder.str();
}

std::string projectRootOf(llvm::StringRef folder, llvm::StringRef workingFolder) {
  if (std::string repository = repositoryOf(folder); !repository.empty()) return repository;
  llvm::StringRef root = workingFolder != "/" && report::isWithin(folder, workingFolder) ? workingFolder : folder;
  // Only a folder such as src/ is taken to be a part: a sibling project must not lend its headers.
  const auto has = [](llvm::StringRef where, const char* pattern) { return !matchingPaths(where, pattern).empty(); };
  const llvm::StringRef parent = path::parent_path(root);
  if (parent.size() > 1 && (has(parent, "{,build/}compile_commands.json") ||
                            llvm::is_contained({"src", "source", "csrc", "include"}, path::filename(root)))) {
    root = parent;
  }
  return root.str();
}

std::vector<std::string> matchingPaths(llvm::StringRef folder, llvm::StringRef pattern) {
  std::string escaped;
  for (const char character : folder) {
    if (llvm::StringRef("*?[]{}\\").contains(character)) escaped += '\\';
    escaped += character;
  }
  glob_t found{};
  glob((escaped + "/" + pattern).str().c_str(), GLOB_BRACE, nullptr, &found);
  std::vector<std::string> paths;
  paths.reserve(found.gl_pathc);
  for (size_t i = 0; i < found.gl_pathc; ++i) paths.push_back(report::absolutePath(found.gl_pathv[i], "/"));
  globfree(&found);
  return paths;
}

}  // namespace tensor_tidy::driver
