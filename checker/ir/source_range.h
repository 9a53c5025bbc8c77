// Positions in the checked source.
#pragma once

#include <compare>
#include <cstdint>

namespace tensor_tidy {

/// An index into Program::positions. Zero is no location.
using Location = std::uint32_t;

struct Position {
  std::uint32_t file = 0;  ///< An index into Program::files.
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  auto operator<=>(const Position&) const = default;
};

/// From the start of the token at `begin` to the end of the token at `end`.
struct SourceRange {
  Location begin = 0;
  Location end = 0;
  auto operator<=>(const SourceRange&) const = default;
};

}  // namespace tensor_tidy
