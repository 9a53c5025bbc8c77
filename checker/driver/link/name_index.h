// Which of a project's sources seem to define a function, from their text alone. Only a parse can confirm it.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

#include <string>
#include <vector>

namespace tensor_tidy::driver {

struct FunctionNames {
  llvm::StringSet<> defined;  ///< Each as `run`, and also as `Detector::run` if it is written so.
  llvm::StringSet<> called;   ///< Unqualified, with those that are declared or defined.
};

FunctionNames functionNamesIn(const std::string& file);

class NameIndex {
 public:
  explicit NameIndex(const std::string& root);

  /// Sorted.
  llvm::ArrayRef<std::string> definersOf(llvm::StringRef name) const;

 private:
  llvm::StringMap<std::vector<std::string>> definers_;
};

}  // namespace tensor_tidy::driver
