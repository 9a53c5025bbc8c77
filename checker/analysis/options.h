// What the user tells the analysis about the program.
#pragma once

#include <string>
#include <vector>

namespace tensor_tidy {

struct AnalysisOptions {
  /// Where the program is deployed, such as "cpu" and "cuda". Empty when nobody said.
  std::vector<std::string> devices;
  /// TorchScript archives. A load whose path does not resolve takes the one with the same file name, or the only one.
  std::vector<std::string> models;
  /// Folders against which a relative model path in the source is tried, in order.
  std::vector<std::string> modelFolders;
  /// The first header that the parse could not find. Reasons name it.
  std::string missingHeader;
};

}  // namespace tensor_tidy
