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
