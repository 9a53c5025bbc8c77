#include "checker/report/baseline.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <map>
#include <set>

#include "checker/report/files.h"
#include "checker/report/spelling.h"

namespace tensor_tidy::report {
namespace {

constexpr int kVersion = 1;
constexpr llvm::StringLiteral kVersionKey = "tensor-tidy-baseline";

std::string pathFrom(llvm::StringRef folder, const std::string& path) {
  std::string up;
  for (; folder.size() > 1 && !isWithin(path, folder); folder = llvm::sys::path::parent_path(folder)) up += "../";
  return up + relativePath(path, folder);
}

/// The finding's own statement, and then those of its notes.
std::vector<llvm::StringRef> statementsIn(llvm::StringRef code) {
  llvm::SmallVector<llvm::StringRef> statements;
  code.split(statements, " // ");
  return {statements.begin(), statements.end()};
}

/// Another release may explain the same fault with more notes, or fewer. Other notes are another cause.
bool haveOneCause(llvm::StringRef first, llvm::StringRef second) {
  const auto isWithin = [](llvm::StringRef part, llvm::StringRef whole) {
    const std::vector<llvm::StringRef> all = statementsIn(whole);
    return llvm::all_of(statementsIn(part),
                        [&](llvm::StringRef statement) { return llvm::is_contained(all, statement); });
  };
  return isWithin(first, second) || isWithin(second, first);
}

}  // namespace

Baseline::Baseline(const std::vector<Finding>& findings, std::string folder) : folder_(std::move(folder)) {
  for (const Finding& finding : findings) entries_.push_back(entryFor(finding));
  std::ranges::sort(entries_);
}

Baseline::Entry Baseline::entryFor(const Finding& finding) const {
  return {validUtf8(pathFrom(folder_, finding.place.path)), validUtf8(finding.function), finding.check,
          validUtf8(finding.statement)};
}

llvm::Expected<Baseline> Baseline::load(const std::string& path) {
  llvm::Expected<std::string> text = readText(path);
  if (!text) return text.takeError();
  const auto malformed = [&](const llvm::Twine& why) { return failure("malformed baseline " + path + ": " + why); };
  llvm::Expected<llvm::json::Value> json = llvm::json::parse(*text);
  if (!json) return malformed(llvm::toString(json.takeError()));
  const llvm::json::Object* top = json->getAsObject();
  const std::optional<int64_t> version = top != nullptr ? top->getInteger(kVersionKey) : std::nullopt;
  if (!version) return malformed("it has no \"" + kVersionKey + "\" version");
  if (*version != kVersion) {
    return failure("baseline " + path + " has version " + llvm::Twine(*version) + ", and this release reads version " +
                   llvm::Twine(kVersion));
  }
  const llvm::json::Array* list = top->getArray("findings");
  if (list == nullptr) return malformed("it has no \"findings\" list");

  Baseline baseline({}, llvm::sys::path::parent_path(path).str());
  for (const llvm::json::Value& item : *list) {
    llvm::json::Path::Root root;
    llvm::json::ObjectMapper fields(item, root);
    Entry entry;
    if (!fields || !fields.map("file", entry.file) || !fields.map("function", entry.function) ||
        !fields.map("check", entry.check) || !fields.map("code", entry.code)) {
      return malformed("finding " + llvm::Twine(baseline.entries_.size() + 1) +
                       " needs the strings \"file\", \"function\", \"check\" and \"code\"");
    }
    baseline.entries_.push_back(std::move(entry));
  }
  return baseline;
}

std::string Baseline::text() const {
  std::string text;
  llvm::raw_string_ostream out(text);
  llvm::json::OStream json(out, 2);
  json.object([&] {
    json.attribute(kVersionKey, kVersion);
    json.attributeArray("findings", [&] {
      for (const Entry& entry : entries_) {
        json.object([&] {
          json.attribute("file", entry.file);
          json.attribute("function", entry.function);
          json.attribute("check", entry.check);
          json.attribute("code", entry.code);
        });
      }
    });
  });
  return text + "\n";
}

void Baseline::removeKnown(std::vector<Finding>& findings) const {
  std::multiset<Entry> unused(entries_.begin(), entries_.end());
  std::erase_if(findings, [&](const Finding& finding) { return !unused.extract(entryFor(finding)).empty(); });

  // An entry follows a rename only once its file is gone, so a copy of a known fault is new.
  std::multimap<std::tuple<std::string, std::string, std::string>, Entry> bySymptom;
  for (Entry entry : unused) {
    if (!llvm::sys::fs::exists(absolutePath(entry.file, folder_))) entry.file.clear();
    bySymptom.emplace(std::tuple(entry.function, entry.check, statementsIn(entry.code)[0]), entry);
  }
  std::erase_if(findings, [&](const Finding& finding) {
    const Entry entry = entryFor(finding);
    const auto [first, last] = bySymptom.equal_range({entry.function, entry.check, statementsIn(entry.code)[0].str()});
    const auto known = std::find_if(first, last, [&](const auto& candidate) {
      return (candidate.second.file.empty() || candidate.second.file == entry.file) &&
             haveOneCause(candidate.second.code, entry.code);
    });
    if (known == last) return false;
    bySymptom.erase(known);
    return true;
  });
}

}  // namespace tensor_tidy::report
