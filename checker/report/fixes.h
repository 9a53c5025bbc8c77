// Applies findings' fixes to files, or shows them as a diff.
#pragma once

#include <llvm/Support/Error.h>

#include <map>
#include <set>
#include <string>
#include <vector>

#include "checker/report/finding.h"

namespace tensor_tidy::report {

class Fixes {
 public:
  /// Takes each fix whole, unless it collides with another or its file has changed since the analysis.
  static llvm::Expected<Fixes> collect(const std::vector<Finding>& findings);

  /// How many findings the fixes cover.
  unsigned count() const { return count_; }

  /// The bytes of each file once it is fixed, in its own encoding and with its own line endings.
  std::map<std::string, std::string> contents() const;

  /// Each file is replaced atomically.
  llvm::Error apply() const;

  /// A unified diff for `patch -p1` or `git apply` in `root`.
  void writeDiff(const std::string& root, llvm::raw_ostream& out) const;

 private:
  struct File {
    std::string bytes;
    std::string text;
    std::set<Edit> edits;
  };

  std::map<std::string, File> files_;
  unsigned count_ = 0;
};

}  // namespace tensor_tidy::report
