// Which files in a folder are a project's C++, and where the project begins.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace tensor_tidy::driver {

bool isSource(llvm::StringRef path);
bool isHeader(llvm::StringRef path);

/// Sorted. Leaves out hidden folders, build output, environments and copies of the tensor libraries.
std::vector<std::string> listCppFiles(const std::string& folder, bool withTemplates = false);

/// Such as config.h.in, from which the build generates a header.
bool isHeaderTemplate(llvm::StringRef file);

/// Whether listCppFiles(folder) would hold this file, which need not exist.
bool wouldList(llvm::StringRef folder, llvm::StringRef file);

/// True of UTF-16 and UTF-32 that was not decoded, in which a compiler sees no directive and no name.
bool isWideText(llvm::StringRef text);

/// Whether `start` is in the text with no letter or digit before it.
bool startsAWord(llvm::StringRef text, llvm::StringRef start);

/// False for source text that cannot, by itself, have anything to do with tensors.
bool namesTensorLibrary(llvm::StringRef text);
/// Whether it has a name such as `from_blob` or `data_ptr`.
bool namesASite(llvm::StringRef text);

/// The root of the git repository that holds `folder`, or nothing.
std::string repositoryOf(llvm::StringRef folder);

/// The repository. Outside one, the working folder if it holds `folder`, or else `folder`; or the parent of either.
std::string projectRootOf(llvm::StringRef folder, llvm::StringRef workingFolder);

/// How many leading folders two paths have in common.
size_t sharedFolders(llvm::StringRef one, llvm::StringRef other);

/// With links resolved, or unchanged if it does not exist.
std::string realPath(const std::string& path);

/// The sorted paths that match a shell pattern below `folder`, whose own name is taken literally.
std::vector<std::string> matchingPaths(llvm::StringRef folder, llvm::StringRef pattern);

}  // namespace tensor_tidy::driver
