// What has changed in a git working tree since a revision.
#pragma once

#include <llvm/Support/Error.h>

#include <map>
#include <string>
#include <vector>

#include "checker/report/finding.h"

namespace tensor_tidy::driver {

struct Move {
  std::string from;
  std::string to;
};

class Changes {
 public:
  /// From where HEAD parted from `revision` to the working tree, untracked files included, in each
  /// repository that holds one of `paths` and in its submodules.
  static llvm::Expected<Changes> since(const std::string& revision, const std::vector<std::string>& paths);

  /// Forgets the past of each moved file that `isNew` picks.
  llvm::Error countAsNew(llvm::function_ref<llvm::Expected<bool>(const Move&)> isNew);

  /// A unit that misses a header may do so because the change removed it.
  bool affects(const std::vector<std::string>& files, bool incomplete) const;

  /// Whether the finding or one of its notes is on a new or changed line.
  llvm::Expected<bool> touches(const report::Finding& finding);

  /// What those of `files` that have changed held before.
  llvm::Expected<std::map<std::string, std::string>> earlierContent(const std::vector<std::string>& files) const;

 private:
  struct Base {
    std::string repository;
    std::string commit;
  };

  struct File {
    Base base;
    std::string oldName;  ///< Empty for a new file.
    std::string newName;
    std::optional<std::vector<std::pair<unsigned, unsigned>>> lines = {};  ///< First line and count.
  };

  llvm::Error addRepository(const Base& base);
  llvm::Error addFile(const File& file);
  llvm::Expected<bool> touches(const report::Place& place);

  std::map<std::string, File> files_;
  bool removesCpp_ = false;
};

}  // namespace tensor_tidy::driver
