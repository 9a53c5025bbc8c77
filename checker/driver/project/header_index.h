// Finds a project's headers when no flags say where they are.
#pragma once

#include <llvm/ADT/StringMap.h>

#include <optional>
#include <string>
#include <vector>

namespace tensor_tidy::driver {

struct HeaderQuery {
  std::string name;  ///< As the #include spells it.
  std::string includer;
  bool lenient = false;  ///< As on Windows: in any case, and with either slash.
};

class HeaderIndex {
 public:
  explicit HeaderIndex(std::string root) : root_(std::move(root)) {}

  /// Lists the project now, so that forked workers need not each do so.
  void load();

  /// Of the files whose path ends in the name, the one nearest to the includer. Failing that, a template of it.
  /// Empty if there is none.
  std::string find(const HeaderQuery& query);

 private:
  std::string findExactly(const HeaderQuery& query);

  std::string root_;
  std::optional<llvm::StringMap<std::vector<std::string>>> byLowerCaseName_;
};

}  // namespace tensor_tidy::driver
