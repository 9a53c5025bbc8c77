// A folder of cache entries that many processes share. Nothing here fails: a bad entry is a missing one.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tensor_tidy::driver {

/// A lock that other processes respect. Children inherit it, and it ends with the last process that holds it.
class FileLock {
 public:
  explicit FileLock(const std::string& path);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

  bool tryToTake() const;
  void take() const;
  int descriptor() const { return descriptor_; }

 private:
  int descriptor_ = -1;
};

class Store {
 public:
  explicit Store(std::string folder);

  bool isWritable() const;
  const std::string& folder() const { return folder_; }
  std::string pathOf(llvm::StringRef name) const;
  std::vector<std::string> namesStartingWith(llvm::StringRef prefix) const;

  std::optional<std::string> get(llvm::StringRef name) const;
  bool put(llvm::StringRef name, llvm::StringRef bytes) const;
  /// Counts as a use, without reading it.
  bool has(llvm::StringRef name) const;
  void remove(llvm::StringRef name) const;

  /// For a file that another program reads in place. Returns its name, which is its checksum.
  std::optional<std::string> putBlob(llvm::StringRef bytes) const;
  bool hasBlob(llvm::StringRef name) const;

  FileLock lockFor(llvm::StringRef name) const { return FileLock(pathOf(name.str() + ".lock")); }

  /// Removes the least recently used entries beyond `maxBytes`.
  void prune(std::uint64_t maxBytes) const;

 private:
  std::string folder_;
};

/// The cache of one run: the user's own, or a temporary one where that is unwanted or cannot be written.
class Cache {
 public:
  Cache(bool persistent, std::uint64_t maxBytes);
  ~Cache();
  Cache(const Cache&) = delete;
  Cache& operator=(const Cache&) = delete;

  const Store& results() const { return results_; }
  const Store& preambles() const { return preambles_; }
  bool keepsPreambles() const { return temporary_.empty(); }
  void prune() const;
  /// Not before, since the run may yet need what it has written.
  void pruneAtEnd() const { hasGrown_ = true; }

 private:
  mutable bool hasGrown_ = false;
  std::uint64_t maxBytes_;
  std::string temporary_;
  Store results_;
  Store preambles_;
};

}  // namespace tensor_tidy::driver
