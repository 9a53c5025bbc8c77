// A job's result, on its way from a worker and into the cache.
#pragma once

#include "checker/driver/cache/codec.h"
#include "checker/driver/cache/inputs.h"
#include "checker/report/files.h"

namespace tensor_tidy::driver {

template <typename T>
llvm::Expected<std::string> encoded(llvm::Expected<T> value) {
  if (!value) return value.takeError();
  return encode(*value);
}

template <typename T>
llvm::Expected<T> decoded(llvm::Expected<std::string> bytes) {
  if (!bytes) return bytes.takeError();
  std::optional<T> value = decode<T>(*bytes);
  if (!value) return report::failure("a job's reply was cut short");
  return std::move(*value);
}

/// A part of each result's key.
inline std::uint64_t ownBuild() {
  static const std::uint64_t hash = contentOf(observe("/proc/self/exe"));
  return hash;
}

}  // namespace tensor_tidy::driver
