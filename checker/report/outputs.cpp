#include "checker/report/outputs.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Regex.h>

#include "checker/report/files.h"

namespace tensor_tidy::report {
namespace {

bool hasKey(llvm::StringRef json, const llvm::Twine& key, const char* valueStart) {
  return llvm::Regex(("\"" + key + "\"[[:space:]]*:[[:space:]]*" + valueStart).str()).match(json);
}

bool isReport(llvm::StringRef text) {
  if (text.starts_with("{")) return text.contains("sarif") && hasKey(text, "runs", "\\[");
  if (text.starts_with("[")) return text == "[]" || hasKey(text, "check_name", "\"");
  return llvm::Regex(R"(^::(error|warning) |^([^"]+: )?(error|warning): .* \[[a-z-]+]$)").match(text.split('\n').first);
}

/// Nothing is parsed, so that a file which a merge conflict or a full disk has damaged can be written anew.
bool isOfKind(llvm::StringRef text, Output kind) {
  switch (kind) {
    case Output::Baseline:
      return text.starts_with("{") && hasKey(text, "tensor-tidy-baseline", "[0-9]");
    case Output::Fixes:
      return text.consume_front("---") && text.ltrim().starts_with("MainSourceFile:");
    case Output::Report:
      return isReport(text);
    case Output::Picture:
      return text.starts_with("\x89PNG\r\n");
  }
  return false;
}

}  // namespace

llvm::Error checkReplaceable(llvm::StringRef option, const std::string& path, Output kind) {
  if (llvm::sys::fs::is_directory(path)) return failure(option + " needs a file, and " + path + " is a folder");
  if (!llvm::sys::fs::is_regular_file(path)) return llvm::Error::success();
  llvm::Expected<std::string> text = readText(path);
  if (!text) return text.takeError();
  const llvm::StringRef content = llvm::StringRef(*text).trim();
  if (content.empty() || isOfKind(content, kind)) return llvm::Error::success();
  return failure(option + " would replace " + path + ", which is not the kind of file that it writes; " +
                 "name another file, or remove this one");
}

}  // namespace tensor_tidy::report
