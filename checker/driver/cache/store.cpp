#include "checker/driver/cache/store.h"

#include <fcntl.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "checker/report/files.h"
#include "checker/report/spelling.h"

namespace tensor_tidy::driver {
namespace {

namespace fs = llvm::sys::fs;

/// llvm::pruneCache removes only files that are named so.
constexpr llvm::StringLiteral kPrefix = "llvmcache-";
constexpr size_t kChecksumSize = 32;

std::unique_ptr<llvm::MemoryBuffer> use(const std::string& path) {
  auto buffer = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!buffer) return nullptr;
  // Pruning goes by access time, which many mounts do not keep.
  const std::array<timespec, 2> times = {{{0, UTIME_NOW}, {0, UTIME_OMIT}}};
  utimensat(AT_FDCWD, path.c_str(), times.data(), 0);
  return std::move(*buffer);
}

std::string userFolder(bool wanted, llvm::StringRef name) {
  llvm::SmallString<128> folder;
  if (!wanted || !llvm::sys::path::cache_directory(folder) || !llvm::sys::path::is_absolute(folder)) return "";
  llvm::sys::path::append(folder, "tensor-tidy", name);
  return std::string(folder);
}

}  // namespace

FileLock::FileLock(const std::string& path) {
  std::ignore = fs::openFileForWrite(path, descriptor_, fs::CD_OpenAlways);
}

FileLock::~FileLock() { close(descriptor_); }

bool FileLock::tryToTake() const { return flock(descriptor_, LOCK_EX | LOCK_NB) == 0; }

void FileLock::take() const { flock(descriptor_, LOCK_EX); }

Store::Store(std::string folder) : folder_(std::move(folder)) {
  if (!folder_.empty()) std::ignore = fs::create_directories(folder_, /*IgnoreExisting=*/true, fs::owner_all);
}

bool Store::isWritable() const { return fs::is_directory(folder_) && fs::can_write(folder_); }

std::string Store::pathOf(llvm::StringRef name) const {
  return folder_.empty() ? "" : (folder_ + "/" + kPrefix + name).str();
}

std::vector<std::string> Store::namesStartingWith(llvm::StringRef prefix) const {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder_, error), end; !error && entry != end; entry.increment(error)) {
    llvm::StringRef name = llvm::sys::path::filename(entry->path());
    if (name.consume_front(kPrefix) && name.starts_with(prefix) && !name.contains('.')) names.push_back(name.str());
  }
  std::ranges::sort(names);
  return names;
}

std::optional<std::string> Store::get(llvm::StringRef name) const {
  const auto buffer = use(pathOf(name));
  if (!buffer) return std::nullopt;
  const llvm::StringRef bytes = buffer->getBuffer().substr(kChecksumSize);
  if (buffer->getBuffer().take_front(kChecksumSize) != report::digest(bytes)) return std::nullopt;
  return bytes.str();
}

bool Store::put(llvm::StringRef name, llvm::StringRef bytes) const {
  return !folder_.empty() &&
         !llvm::errorToBool(report::writeAtomically(pathOf(name), report::digest(bytes) + bytes.str()));
}

bool Store::has(llvm::StringRef name) const { return use(pathOf(name)) != nullptr; }

void Store::remove(llvm::StringRef name) const { std::ignore = fs::remove(pathOf(name)); }

std::optional<std::string> Store::putBlob(llvm::StringRef bytes) const {
  std::string name = report::digest(bytes);
  if (folder_.empty() || llvm::errorToBool(report::writeAtomically(pathOf(name), bytes))) return std::nullopt;
  return name;
}

bool Store::hasBlob(llvm::StringRef name) const {
  const auto buffer = use(pathOf(name));
  return buffer && report::digest(buffer->getBuffer()) == name;
}

void Store::prune(std::uint64_t maxBytes) const {
  llvm::CachePruningPolicy policy;
  policy.Interval = std::chrono::seconds(0);
  policy.Expiration = std::chrono::days(30);
  policy.MaxSizeBytes = maxBytes;
  if (isWritable()) llvm::pruneCache(folder_, policy);
}

Cache::Cache(bool persistent, std::uint64_t maxBytes)
    : maxBytes_(maxBytes),
      results_(userFolder(persistent, "results")),
      preambles_(userFolder(persistent, "preambles")) {
  llvm::SmallString<128> folder;
  if (!preambles_.isWritable() && !fs::createUniqueDirectory("tensor-tidy", folder)) {
    temporary_ = std::string(folder);
    preambles_ = Store(temporary_);
  }
}

Cache::~Cache() {
  if (hasGrown_) prune();
  if (!temporary_.empty()) std::ignore = fs::remove_directories(temporary_);
}

void Cache::prune() const {
  const std::uint64_t forResults = maxBytes_ / 8;
  results_.prune(forResults);
  if (keepsPreambles()) preambles_.prune(maxBytes_ - forResults);
}

}  // namespace tensor_tidy::driver
