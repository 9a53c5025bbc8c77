#include "checker/driver/project/header_index.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Path.h>

#include "checker/driver/project/file_tree.h"

namespace tensor_tidy::driver {
namespace {

namespace path = llvm::sys::path;

/// People write these in quotes too, and mean the system's.
bool isCHeader(llvm::StringRef name) {
  return llvm::is_contained({"assert.h", "ctype.h", "errno.h", "float.h", "limits.h", "math.h", "memory.h", "signal.h",
                             "stddef.h", "stdint.h", "stdio.h", "stdlib.h", "string.h", "time.h", "unistd.h"},
                            name);
}

}  // namespace

void HeaderIndex::load() {
  if (byLowerCaseName_) return;
  byLowerCaseName_.emplace();
  for (std::string& file : listCppFiles(root_, /*withTemplates=*/true)) {
    (*byLowerCaseName_)[path::filename(file).lower()].push_back(std::move(file));
  }
}

std::string HeaderIndex::find(const HeaderQuery& query) {
  std::string found = findExactly(query);
  // The lenient search is the last, so a header that has been generated comes first.
  for (const char* suffix : {".in", ".cmake"}) {
    if (found.empty() && query.lenient) found = findExactly({query.name + suffix, query.includer, true});
  }
  return found;
}

std::string HeaderIndex::findExactly(const HeaderQuery& query) {
  if (!query.lenient && isCHeader(query.name)) return "";
  llvm::SmallString<128> name(path::convert_to_slash(query.name, path::Style::windows));
  path::remove_dots(name, /*remove_dot_dot=*/true);
  llvm::StringRef tail = name;
  while (tail.consume_front("../")) {
  }
  const std::string suffix = "/" + tail.str();

  load();
  const auto candidates = byLowerCaseName_->find(path::filename(suffix).lower());
  if (candidates == byLowerCaseName_->end()) return "";
  const auto nearness = [&](llvm::StringRef file) {
    return std::tuple(sharedFolders(file, query.includer), file.ends_with(suffix), -static_cast<int>(file.count('/')));
  };
  llvm::StringRef best;
  for (const llvm::StringRef file : candidates->second) {
    const bool matches = query.lenient ? file.ends_with_insensitive(suffix) : file.ends_with(suffix);
    if (matches && file != query.includer && (best.empty() || nearness(file) > nearness(best))) best = file;
  }
  return best.str();
}

}  // namespace tensor_tidy::driver
