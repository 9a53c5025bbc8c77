#include "checker/driver/project/includers.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

#include <map>

#include "checker/driver/project/file_tree.h"
#include "checker/report/files.h"

namespace tensor_tidy::driver {
namespace {

/// As on Windows, whose includes are accepted too.
std::string looseName(llvm::StringRef file) {
  return llvm::sys::path::filename(file, llvm::sys::path::Style::windows).lower();
}

}  // namespace

std::vector<std::string> possibleIncluders(const std::string& root, const std::set<std::string>& headers) {
  const std::vector<std::string> files = listCppFiles(root);
  std::map<std::string, std::vector<llvm::StringRef>> includersByName;
  for (const std::string& file : files) {
    const std::string text = llvm::expectedToOptional(report::readText(file)).value_or("");
    for (llvm::StringRef directive : llvm::drop_begin(llvm::split(text, '#'))) {
      directive = directive.ltrim();
      if (!directive.consume_front("include")) continue;
      const llvm::StringRef name = directive.ltrim().substr(1);
      includersByName[looseName(name.substr(0, name.find_first_of("\">\n")))].emplace_back(file);
    }
  }
  std::set<std::string> sources;
  for (std::vector<llvm::StringRef> pending(headers.begin(), headers.end()); !pending.empty();) {
    const auto includers = includersByName.extract(looseName(pending.back()));
    pending.pop_back();
    if (includers.empty()) continue;
    llvm::append_range(pending, includers.mapped());
    for (const llvm::StringRef file : llvm::make_filter_range(includers.mapped(), isSource)) sources.emplace(file);
  }
  return {sources.begin(), sources.end()};
}

}  // namespace tensor_tidy::driver
