// Finds LibTorch and its companions on this machine, for flags that do not name them.
#pragma once

#include <llvm/Support/Error.h>

#include <map>

#include "checker/driver/unit.h"
#include "checker/frontend/user_code.h"

namespace tensor_tidy::driver {

/// As people write it: "ONNX Runtime".
llvm::StringRef nameOf(Library library);

/// The header by which an installed copy is known, as an #include names it.
llvm::StringRef mainHeaderOf(Library library);

class InstalledLibraries {
 public:
  /// `torch` is the user's choice, or empty. Fails if it holds no LibTorch.
  static llvm::Expected<InstalledLibraries> find(const std::string& projectRoot, const std::string& torch);

  /// Adds the libraries that `flags` lacks, and a language standard if it names none.
  void complete(Flags& flags, bool isGuess);

 private:
  bool holds(const IncludeFolder& folder, llvm::StringRef header);
  bool provides(const IncludeFolder& folder, Library library) { return holds(folder, mainHeaderOf(library)); }
  void completeGpuToolkit(Flags& flags, bool isGuess);
  int standardFor(const IncludeFolder& folder);

  std::map<Library, std::vector<std::string>> folders_;
  std::vector<std::string> companions_;
  std::vector<std::string> cudaToolkit_;
  bool torchIsChosen_ = false;
  int projectStandard_ = 0;
  std::map<std::string, bool> exists_;
  std::map<std::string, int> standards_;
};

}  // namespace tensor_tidy::driver
