// The part of a library's descriptor that the driver reads. Lists of names have spaces between them.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

#include <vector>

namespace tensor_tidy {

/// A project may have a folder called "torch" or "c10" too, so a library's tree is known by a file in it.
struct HeaderTree {
  llvm::StringRef folder;
  llvm::StringRef marker;
};

/// How the library's headers, and the sources that use them, are recognised.
struct Headers {
  /// The header by which an installed copy is known, as an #include names it. Empty for what comes with a compiler.
  llvm::StringRef main = {};
  std::vector<HeaderTree> trees = {};
  /// For headers that are copied straight into a project: how their names start, and one that lies beside them all.
  llvm::StringRef loosePrefix = {};
  llvm::StringRef looseMarker = {};
  /// How the name in an #include starts, in lower case. With a leading slash, it may be anywhere in the name.
  llvm::StringRef includes = {};
  /// The headers that bring in most of the library. Those that more projects have in common come first.
  llvm::StringRef umbrellas = {};
  /// An umbrella takes so long to parse that it is worth precompiling for one source.
  bool areSlow = false;
  /// Namespaces whose mention in a skipped #if shows that its macro switches the library on.
  llvm::StringRef switchWords = {};
  /// A text with none of these does not use the library. One that ends in `::` must start a word.
  llvm::StringRef mentions = {};
  /// Folders that show a checkout of the library's own sources.
  llvm::StringRef sourceFolders = {};

  bool isLoose(llvm::StringRef fileName) const { return !loosePrefix.empty() && fileName.starts_with(loosePrefix); }
};

/// Where the library may be installed. Folders are patterns, with `*` and `{a,b}`.
struct Installation {
  llvm::StringRef includeFolders = {};  ///< Below a prefix.
  llvm::StringRef secondFolder = {};    ///< Below the include folder, and needed as well.
  llvm::StringRef variables = {};       ///< Of the environment, which name a prefix or a CMake package.
  llvm::StringRef unpackedAs = {};      ///< The prefix that its archive makes in a project.
};

struct LibraryIdentity {
  llvm::StringRef name;
  const Headers& headers;
  const Installation& installation;
};

/// A descriptor's position, from 1. LibTorch has a name because the command line has an option for it.
enum class Library { None, LibTorch };

/// The libraries that have headers of their own.
llvm::ArrayRef<Library> packagedLibraries();
/// The functions whose name alone shows a site.
llvm::ArrayRef<llvm::StringRef> tellingSiteNames();
/// Whether it is the outermost namespace of a tensor library, such as `cv`.
bool isLibraryNamespace(llvm::StringRef name);
LibraryIdentity identityOf(Library library);

/// The words of a list of names. `operator new` is one.
llvm::SmallVector<llvm::StringRef> wordsOf(llvm::StringRef list);

}  // namespace tensor_tidy
