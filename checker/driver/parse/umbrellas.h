// What the name of a header says of its library, and the headers that bring in most of one.
#pragma once

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Path.h>

#include <optional>

#include "checker/libraries/identity.h"

namespace tensor_tidy::driver {

/// The header's position among the library's umbrellas, if it is one.
inline std::optional<size_t> umbrellaPosition(const Headers& headers, llvm::StringRef header) {
  for (const auto [position, umbrella] : llvm::enumerate(wordsOf(headers.umbrellas))) {
    if (header.ends_with(umbrella) && header.drop_back(umbrella.size()).ends_with("/")) return position;
  }
  return {};
}

/// Lower for those that more projects have in common, and highest for any other header.
inline size_t umbrellaRank(llvm::StringRef header) {
  for (const Library library : packagedLibraries()) {
    if (const auto position = umbrellaPosition(identityOf(library).headers, header)) return *position;
  }
  return SIZE_MAX;
}

/// Whether the header is worth precompiling for a single source.
inline bool isSlowUmbrella(llvm::StringRef header) {
  return llvm::any_of(packagedLibraries(), [&](Library library) {
    const Headers& headers = identityOf(library).headers;
    return headers.areSlow && umbrellaPosition(headers, header);
  });
}

/// By the name in an #include, for a header that is not at hand.
inline Library libraryIncludedBy(llvm::StringRef name) {
  const std::string path = "/" + llvm::sys::path::convert_to_slash(name.lower(), llvm::sys::path::Style::windows);
  const auto begins = [&](llvm::StringRef start) {
    return start.starts_with("/") ? llvm::StringRef(path).contains(start)
                                  : llvm::StringRef(path).drop_front().starts_with(start);
  };
  for (const Library library : packagedLibraries()) {
    const Headers& headers = identityOf(library).headers;
    if (llvm::any_of(wordsOf(headers.includes), begins) || umbrellaPosition(headers, ("/" + name).str()) ||
        headers.isLoose(llvm::sys::path::filename(path)))
      return library;
  }
  return Library::None;
}

}  // namespace tensor_tidy::driver
