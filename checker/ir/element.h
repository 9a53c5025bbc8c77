// Element types of memory, in no library's numbering.
#pragma once

#include <cstdint>
#include <string_view>

namespace tensor_tidy {

enum class Element : std::uint8_t {
  Unknown,
  Bool,
  Char,  ///< char and std::byte, which hold anything.
  UInt8,
  Int8,
  UInt16,
  Int16,
  UInt32,
  Int32,
  UInt64,
  Int64,
  Float16,
  BFloat16,
  Float32,
  Float64,
  Complex64,
  Complex128,
  Object,  ///< Holds pointers or owns memory, so is no array of numbers.
};

/// Zero when the size is not known.
std::int64_t sizeOf(Element element);
std::string_view nameOf(Element element);
bool isFloating(Element element);
bool isComplex(Element element);
Element integerElement(std::int64_t size, bool isUnsigned);

/// Whether values stored as one type mean the same, or are customarily read, as the other.
bool readsAs(Element stored, Element read);

}  // namespace tensor_tidy
