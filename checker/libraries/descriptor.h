// All that the checker knows of one library. Lists of names have spaces between them.
#pragma once

#include <memory>

#include "checker/libraries/rows.h"

namespace tensor_tidy {

class ModelFiles;

/// Classes that hold their first template argument in one way, or that are one number.
struct ClassRow {
  llvm::StringRef names;
  Type::Role role = Type::Role::Plain;
  bool holdsConst = false;
  Element element = Element::Unknown;
  bool isSetting = false;
};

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
  /// A text with none of these does not use the library.
  llvm::StringRef mentions = {};
  /// Folders that show a checkout of the library's own sources.
  llvm::StringRef sourceFolders = {};
};

/// Where the library may be installed. Folders are patterns, with `*` and `{a,b}`.
struct Installation {
  llvm::StringRef includeFolders = {};  ///< Below a prefix.
  llvm::StringRef secondFolder = {};    ///< Below the include folder, and needed as well.
  llvm::StringRef variables = {};       ///< Of the environment, which name a prefix or a CMake package.
  llvm::StringRef unpackedAs = {};      ///< The prefix that its archive makes in a project.
};

struct LibraryDescriptor {
  llvm::StringRef name;  ///< As people write it: "ONNX Runtime".
  /// A function that calls into one of these is worth analysing. They are written as in Row::scopes.
  llvm::StringRef scopes = {};
  Headers headers = {};
  Installation installation = {};
  std::vector<ClassRow> classes = {};
  /// For classes whose role turns on their template arguments.
  void (*classify)(Type&) = nullptr;
  /// The enumerators that its handlers read with Program::constant.
  std::vector<std::string> constants = {};
  /// The scopes whose functions have a comment that its handlers read.
  llvm::StringRef commentedScopes = {};
  Rows rows = {};
  std::unique_ptr<LibraryUnit> (*makeUnit)(ModelFiles&) = nullptr;
};

/// In the order in which they are asked about a call.
llvm::ArrayRef<LibraryDescriptor> libraryDescriptors();
/// Adds a library that is not built in. It must be called before the descriptors are first read.
void addLibrary(LibraryDescriptor descriptor);

/// Makes a handler of a function that also takes the library's own LibraryUnit.
template <typename Unit, auto Model>
bool withUnitOf(Call& call) {
  return Model(call, static_cast<Unit&>(*call.unit));
}

}  // namespace tensor_tidy
