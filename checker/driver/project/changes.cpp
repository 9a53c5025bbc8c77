#include "checker/driver/project/changes.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <set>

#include "checker/driver/project/file_tree.h"
#include "checker/driver/project/git.h"
#include "checker/report/files.h"

namespace tensor_tidy::driver {
namespace {

using llvm::StringRef;

llvm::Expected<std::string> gitLine(StringRef folder, llvm::ArrayRef<StringRef> arguments) {
  llvm::Expected<std::string> text = git(folder, arguments);
  if (text && text->ends_with('\n')) text->pop_back();
  return text;
}

llvm::Expected<std::string> mergeBase(const std::string& root, const std::string& revision) {
  std::string commit;
  std::string base;
  const bool isKnown = !llvm::errorToBool(
      gitLine(root, {"rev-parse", "--verify", "--end-of-options", revision + "^{commit}"}).moveInto(commit));
  if (isKnown && !llvm::errorToBool(gitLine(root, {"merge-base", commit, "HEAD"}).moveInto(base))) return base;
  const std::string problem =
      isKnown ? "'" + revision + "' has no history in common with HEAD" : "unknown revision '" + revision + "'";
  const bool isShallow = llvm::expectedToOptional(gitLine(root, {"rev-parse", "--is-shallow-repository"})) == "true";
  return report::failure("--changed-since: " + problem +
                         (isShallow ? " in this shallow clone; run 'git fetch --unshallow', or check out with "
                                      "fetch-depth: 0 (GitHub) or GIT_DEPTH: 0 (GitLab)"
                                    : ""));
}

}  // namespace

llvm::Expected<Changes> Changes::since(const std::string& revision, const std::vector<std::string>& paths) {
  std::set<std::string> folders;
  for (const std::string& path : paths) {
    folders.insert(realPath(llvm::sys::fs::is_directory(path) ? path : llvm::sys::path::parent_path(path).str()));
  }
  Changes changes;
  std::vector<std::string> done;
  for (const std::string& folder : folders) {
    if (llvm::any_of(done, [&](StringRef repository) { return report::isWithin(folder, repository); })) continue;
    Base base;
    if (auto error = gitLine(folder, {"rev-parse", "--show-toplevel"}).moveInto(base.repository)) return error;
    if (auto error = mergeBase(base.repository, revision).moveInto(base.commit)) return error;
    if (auto error = changes.addRepository(base)) return error;
    done.push_back(base.repository);
  }
  return changes;
}

llvm::Error Changes::addRepository(const Base& base) {
  std::string changed;
  std::string untracked;
  const std::string& root = base.repository;
  const std::vector<StringRef> diff = {"diff", "--name-status", "-z", "-M", "--ignore-submodules=none", base.commit,
                                       "--"};
  if (auto error = git(root, diff).moveInto(changed)) return error;
  if (auto error = git(root, {"ls-files", "-z", "--others", "--exclude-standard"}).moveInto(untracked)) return error;

  const auto next = [](StringRef& list) {
    const auto [item, rest] = list.split('\0');
    list = rest;
    return item.str();
  };
  for (StringRef list = changed; !list.empty();) {
    const char status = next(list).front();
    const std::string name = next(list);
    const std::string newName = status == 'R' || status == 'C' ? next(list) : name;
    if (status == 'D' || status == 'R') removesCpp_ = removesCpp_ || isSource(name) || isHeader(name);
    if (status == 'D') continue;
    if (auto error = addFile({base, status == 'A' || status == 'C' ? "" : name, newName})) return error;
  }
  for (StringRef list = untracked; !list.empty();) {
    if (auto error = addFile({base, "", next(list)})) return error;
  }
  return llvm::Error::success();
}

llvm::Error Changes::addFile(const File& file) {
  const std::string path = report::absolutePath(file.newName, file.base.repository);
  if (!llvm::sys::fs::is_directory(path)) {
    // A link that is new, or points elsewhere, brings its whole target.
    const bool isLink = llvm::sys::fs::is_symlink_file(path);
    File& entry = files_.try_emplace(realPath(path), file).first->second;
    if (isLink) entry.oldName.clear();
    return llvm::Error::success();
  }
  // A submodule, of which git says only that it has changed. If its old commit is not at hand, all of it is new.
  Base inner{path, ""};
  const std::string old = file.base.commit + ":" + file.oldName;
  if (!file.oldName.empty() && llvm::sys::fs::exists(path + "/.git") &&
      !llvm::errorToBool(gitLine(file.base.repository, {"rev-parse", "--verify", old}).moveInto(inner.commit)) &&
      !llvm::errorToBool(git(path, {"cat-file", "-e", inner.commit}).takeError())) {
    return addRepository(inner);
  }
  for (const std::string& member : listCppFiles(path)) files_[realPath(member)] = {inner, "", member};
  return llvm::Error::success();
}

llvm::Error Changes::countAsNew(llvm::function_ref<llvm::Expected<bool>(const Move&)> isNew) {
  for (auto& [path, file] : files_) {
    if (file.oldName.empty() || file.oldName == file.newName) continue;
    llvm::Expected<bool> answer = isNew({report::absolutePath(file.oldName, file.base.repository), path});
    if (!answer) return answer.takeError();
    if (*answer) file.oldName.clear();
  }
  return llvm::Error::success();
}

bool Changes::affects(const std::vector<std::string>& files, bool incomplete) const {
  return (incomplete && removesCpp_) ||
         llvm::any_of(files, [&](const std::string& file) { return files_.contains(realPath(file)); });
}

llvm::Expected<bool> Changes::touches(const report::Place& place) {
  const auto found = files_.find(realPath(place.path));
  if (found == files_.end()) return false;
  File& file = found->second;
  if (file.oldName.empty()) return true;
  if (!file.lines) {
    llvm::Expected<std::string> diff = git(
        file.base.repository, {"diff", "-U0", "--inter-hunk-context=0", "-M", "--text", "--no-color", "--no-ext-diff",
                               "--no-textconv", file.base.commit, "--", file.oldName, file.newName});
    if (!diff) return diff.takeError();
    file.lines.emplace();
    for (const StringRef line : llvm::split(*diff, '\n')) {
      if (!line.starts_with("@@ ")) continue;
      const auto [first, count] = line.split(" +").second.split(' ').first.split(',');
      auto& range = file.lines->emplace_back(0, 1);
      first.getAsInteger(10, range.first);
      count.getAsInteger(10, range.second);
    }
  }
  return llvm::any_of(*file.lines, [&](const auto& range) {
    return range.first <= place.line && place.line < range.first + range.second;
  });
}

llvm::Expected<bool> Changes::touches(const report::Finding& finding) {
  for (const report::Note& note : finding.notes) {
    if (llvm::Expected<bool> touched = touches(note.place); !touched || *touched) return touched;
  }
  return touches(finding.place);
}

llvm::Expected<std::map<std::string, std::string>> Changes::earlierContent(
    const std::vector<std::string>& files) const {
  std::map<std::string, std::string> content;
  for (const std::string& file : files) {
    const auto found = files_.find(realPath(file));
    if (found == files_.end()) continue;
    std::string& text = content[file];
    const File& changed = found->second;
    if (changed.oldName.empty()) continue;
    const std::string blob = changed.base.commit + ":" + changed.oldName;
    if (auto error = git(changed.base.repository, {"cat-file", "blob", blob}).moveInto(text)) return error;
  }
  return content;
}

}  // namespace tensor_tidy::driver
