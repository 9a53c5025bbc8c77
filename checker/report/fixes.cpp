#include "checker/report/fixes.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>
#include <span>

#include "checker/report/files.h"
#include "checker/report/spelling.h"

namespace tensor_tidy::report {
namespace {

constexpr int kContextLines = 3;

size_t endOf(const Edit& edit) { return edit.offset + edit.original.size(); }

bool collide(const Edit& one, const Edit& other) {
  if (one == other || one.path != other.path) return false;
  return one.offset == other.offset || (one.offset < endOf(other) && other.offset < endOf(one));
}

/// The text from `begin` to `end`, with the sorted edits that lie in it.
std::string edited(llvm::StringRef text, size_t begin, size_t end, std::span<const Edit> edits) {
  const llvm::StringRef lineEnding = text.detectEOL() == "\r\n" ? "\r\n" : "\n";
  std::string result;
  for (const Edit& edit : edits) {
    result += text.slice(begin, edit.offset);
    result += llvm::StringRef(edit.replacement).contains('\r')
                  ? edit.replacement
                  : llvm::join(llvm::split(edit.replacement, '\n'), lineEnding);
    begin = endOf(edit);
  }
  return result + text.slice(begin, end).str();
}

size_t startOfLine(llvm::StringRef text, size_t offset, int linesBefore = 0) {
  size_t start = text.rfind('\n', offset) + 1;
  for (; linesBefore > 0 && start > 0; --linesBefore) start = text.rfind('\n', start - 1) + 1;
  return start;
}

size_t afterLines(llvm::StringRef text, size_t offset, int lines) {
  for (; lines > 0 && offset < text.size(); --lines) offset = std::min(text.find('\n', offset), text.size() - 1) + 1;
  return offset;
}

/// Returns the number of lines.
int appendLines(std::string& hunk, char sign, llvm::StringRef text) {
  int count = 0;
  for (; !text.empty(); ++count) {
    const llvm::StringRef line = text.take_front(afterLines(text, 0, 1));
    hunk += sign + line.str() + (line.ends_with("\n") ? "" : "\n\\ No newline at end of file\n");
    text = text.drop_front(line.size());
  }
  return count;
}

void writeHunks(llvm::StringRef text, std::span<const Edit> edits, llvm::raw_ostream& out) {
  int growth = 0;
  while (!edits.empty()) {
    size_t done = startOfLine(text, edits.front().offset, kContextLines);
    const int firstLine = static_cast<int>(text.take_front(done).count('\n')) + 1;
    std::string hunk;
    int kept = 0;
    int removed = 0;
    int added = 0;
    while (!edits.empty() && startOfLine(text, edits.front().offset, 2 * kContextLines) <= done) {
      const size_t begin = startOfLine(text, edits.front().offset);
      size_t end = begin;
      size_t taken = 0;
      do {
        end = afterLines(text, endOf(edits[taken++]), 1);
      } while (taken < edits.size() && edits[taken].offset < end);
      kept += appendLines(hunk, ' ', text.slice(done, begin));
      removed += appendLines(hunk, '-', text.slice(begin, end));
      added += appendLines(hunk, '+', edited(text, begin, end, edits.first(taken)));
      done = end;
      edits = edits.subspan(taken);
    }
    kept += appendLines(hunk, ' ', text.slice(done, afterLines(text, done, kContextLines)));
    out << "@@ -" << firstLine << ',' << kept + removed << " +" << firstLine + growth << ',' << kept + added << " @@\n"
        << hunk;
    growth += added - removed;
  }
}

/// Quoted as git quotes it, where it must be.
std::string diffName(const std::string& name) {
  std::string escaped;
  llvm::raw_string_ostream(escaped).write_escaped(name);
  return escaped == name && !llvm::StringRef(name).contains(' ') ? name : '"' + escaped + '"';
}

}  // namespace

llvm::Expected<Fixes> Fixes::collect(const std::vector<Finding>& findings) {
  Fixes fixes;
  for (const Finding& finding : findings) {
    bool fits = !finding.fix.empty();
    for (const Edit& edit : finding.fix) {
      const auto [entry, isNew] = fixes.files_.try_emplace(edit.path);
      File& file = entry->second;
      if (isNew) {
        if (llvm::Error error = readBytes(edit.path).moveInto(file.bytes)) return error;
        file.text = decodeText(file.bytes);
      }
      fits = fits && endOf(edit) <= file.text.size() &&
             llvm::StringRef(file.text).slice(edit.offset, endOf(edit)) == edit.original &&
             std::ranges::none_of(file.edits, [&](const Edit& other) { return collide(edit, other); });
    }
    if (!fits) continue;
    for (const Edit& edit : finding.fix) fixes.files_[edit.path].edits.insert(edit);
    ++fixes.count_;
  }
  std::erase_if(fixes.files_, [](const auto& entry) { return entry.second.edits.empty(); });
  return fixes;
}

std::map<std::string, std::string> Fixes::contents() const {
  std::map<std::string, std::string> contents;
  for (const auto& [path, file] : files_) {
    const std::vector<Edit> edits(file.edits.begin(), file.edits.end());
    contents[path] = encodeText(edited(file.text, 0, file.text.size(), edits), file.bytes);
  }
  return contents;
}

llvm::Error Fixes::apply() const {
  for (const auto& [path, bytes] : contents()) {
    if (llvm::Error error = writeAtomically(path, bytes)) return error;
  }
  return llvm::Error::success();
}

void Fixes::writeDiff(const std::string& root, llvm::raw_ostream& out) const {
  for (const auto& [path, file] : files_) {
    const std::string name = llvm::StringRef(relativePath(path, root)).ltrim('/').str();
    out << "--- " << diffName("a/" + name) << "\n+++ " << diffName("b/" + name) << '\n';
    writeHunks(file.text, std::vector<Edit>(file.edits.begin(), file.edits.end()), out);
  }
}

}  // namespace tensor_tidy::report
