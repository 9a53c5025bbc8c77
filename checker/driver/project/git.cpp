#include "checker/driver/project/git.h"

#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/Program.h>

#include <array>
#include <cstdlib>

#include "checker/report/files.h"

namespace tensor_tidy::driver {

using llvm::StringRef;

llvm::Expected<std::string> git(StringRef folder, llvm::ArrayRef<StringRef> arguments) {
  const llvm::ErrorOr<std::string> program = llvm::sys::findProgramByName("git");
  if (!program) return report::failure("cannot find git on PATH");
  std::array<llvm::SmallString<128>, 2> streams;
  std::array<llvm::FileRemover, 2> removers;
  for (auto&& [stream, remover] : llvm::zip(streams, removers)) {
    if (const auto error = llvm::sys::fs::createTemporaryFile("tensor-tidy", "txt", stream)) {
      return report::failure("cannot create a temporary file: " + error.message());
    }
    remover.setFile(stream);
  }
  std::vector<StringRef> words = {"git", "--literal-pathspecs", "-C", folder};
  llvm::append_range(words, arguments);
  // In a hook, these would override the folder.
  for (const char* name : {"GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"}) unsetenv(name);
  const bool succeeded =
      llvm::sys::ExecuteAndWait(*program, words, std::nullopt, {StringRef(), streams[0], streams[1]}) == 0;
  llvm::Expected<std::string> text = report::readBytes(std::string(streams[succeeded ? 0 : 1]));
  if (succeeded || !text) return text;
  return report::failure("git " + arguments.front() + ": " + StringRef(*text).split('\n').first);
}

}  // namespace tensor_tidy::driver
