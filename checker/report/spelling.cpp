#include "checker/report/spelling.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Unicode.h>
#include <llvm/Support/xxhash.h>

#include <map>

namespace tensor_tidy::report {

const char* spell(Level level) { return level == Level::Error ? "error" : "warning"; }

std::string relativePath(std::string_view path, std::string_view root) {
  llvm::StringRef rest = path;
  const bool below = !root.empty() && rest.consume_front(llvm::StringRef(root).rtrim('/')) && rest.consume_front("/");
  return std::string(below ? std::string_view(rest) : path);
}

std::string requiredPath(const Place& place, std::string_view root) {
  return place.path.empty() ? "." : relativePath(place.path, root);
}

std::string validUtf8(std::string_view text) {
  return llvm::json::isUTF8(text) ? std::string(text) : llvm::json::fixUTF8(text);
}

std::string printable(std::string_view text) {
  std::string result;
  const auto* next = reinterpret_cast<const llvm::UTF8*>(text.data());
  const auto* end = next + text.size();
  while (next != end) {
    const auto* start = next;
    llvm::UTF32 character = 0;
    if (llvm::convertUTF8Sequence(&next, end, &character, llvm::strictConversion) != llvm::conversionOK) {
      result += "<" + llvm::utohexstr(*start) + ">";
      next = start + 1;
    } else if (llvm::sys::unicode::isPrintable(static_cast<int>(character))) {
      result.append(start, next);
    } else {
      result += "<U+" + llvm::utohexstr(character, /*LowerCase=*/false, character > 0xFFFF ? 0 : 4) + ">";
    }
  }
  return result;
}

std::string spell(const Place& place, std::string_view root) {
  std::string text = printable(relativePath(place.path, root));
  // At the start of a line, GitHub Actions would read this as a command.
  if (llvm::StringRef(text).ltrim().starts_with("::")) text.insert(0, "./");
  if (place.line != 0) text += ":" + std::to_string(place.line);
  if (place.line != 0 && place.column != 0) text += ":" + std::to_string(place.column);
  return text;
}

std::string messageWithNotes(const Finding& finding, std::string_view root) {
  std::string text = validUtf8(finding.message);
  for (const Note& note : finding.notes) {
    text += "\n" + (note.place.path.empty() ? "" : spell(note.place, root) + ": ") + "note: " + validUtf8(note.message);
  }
  return text;
}

std::string digest(std::string_view text) {
  const llvm::XXH128_hash_t hash = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(llvm::StringRef(text)));
  return llvm::utohexstr(hash.high64, /*LowerCase=*/true, 16) + llvm::utohexstr(hash.low64, /*LowerCase=*/true, 16);
}

std::vector<std::string> fingerprints(const Report& report) {
  std::vector<std::string> result;
  result.reserve(report.findings.size());
  std::map<std::string, unsigned> occurrences;
  for (const Finding& finding : report.findings) {
    std::string code = finding.statement.empty() ? finding.place.sourceLine : finding.statement;
    if (finding.place.path.empty()) code = finding.message;
    std::erase_if(code, llvm::isSpace);
    const std::string identity = digest(
        llvm::join_items('\n', finding.check, relativePath(finding.place.path, report.root), finding.function, code));
    result.push_back(identity + ":" + std::to_string(++occurrences[identity]));
  }
  return result;
}

}  // namespace tensor_tidy::report
