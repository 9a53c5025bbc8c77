// What can be right or wrong where memory changes hands.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <array>
#include <string>

namespace tensor_tidy {

enum class Property : std::uint8_t { Dtype, Size, Layout, Lifetime, Device, Kind };

constexpr std::array kProperties{Property::Dtype,    Property::Size,   Property::Layout,
                                 Property::Lifetime, Property::Device, Property::Kind};

constexpr llvm::StringLiteral nameOf(Property property) {
  constexpr auto kNames = std::to_array<llvm::StringLiteral>({"dtype", "size", "layout", "lifetime", "device", "kind"});
  return kNames[static_cast<std::size_t>(property)];
}

struct Verdict {
  /// From the least that is known of a fault to the most.
  enum class Kind : std::uint8_t { Unreached, Proved, Unknown, Faulty };
  Property property = Property::Dtype;
  Kind kind = Kind::Unreached;
  std::string reason = {};  ///< Unless it is proved or faulty.
};

enum class SiteKind : std::uint8_t {
  None,
  Wrap,        ///< A view is laid over raw memory.
  RawAccess,   ///< A view hands out a pointer to its memory, or an element.
  Conversion,  ///< A dynamically typed value is read as one kind.
  ModelCall,
};

constexpr bool appliesTo(Property property, SiteKind site) {
  if (site == SiteKind::Conversion) return property == Property::Kind;
  if (site == SiteKind::ModelCall) return property == Property::Kind || property == Property::Dtype;
  return site != SiteKind::None && property != Property::Kind;
}

}  // namespace tensor_tidy
