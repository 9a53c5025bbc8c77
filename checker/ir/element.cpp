#include "checker/ir/element.h"

#include <array>

namespace tensor_tidy {
namespace {

struct Traits {
  std::string_view name;
  std::int64_t size;
};

constexpr auto kTraits = std::to_array<Traits>({{"unknown", 0},
                                                {"bool", 1},
                                                {"char", 1},
                                                {"uint8", 1},
                                                {"int8", 1},
                                                {"uint16", 2},
                                                {"int16", 2},
                                                {"uint32", 4},
                                                {"int32", 4},
                                                {"uint64", 8},
                                                {"int64", 8},
                                                {"float16", 2},
                                                {"bfloat16", 2},
                                                {"float32", 4},
                                                {"float64", 8},
                                                {"complex64", 8},
                                                {"complex128", 16},
                                                {"objects", 0}});

/// C++ keeps a complex number as two reals.
Element realPartOf(Element element) {
  return element == Element::Complex64 ? Element::Float32 : element == Element::Complex128 ? Element::Float64 : element;
}

}  // namespace

std::int64_t sizeOf(Element element) { return kTraits[static_cast<std::size_t>(element)].size; }

std::string_view nameOf(Element element) { return kTraits[static_cast<std::size_t>(element)].name; }

bool isFloating(Element element) { return element >= Element::Float16 && element <= Element::Float64; }

bool isComplex(Element element) { return realPartOf(element) != element; }

Element integerElement(std::int64_t size, bool isUnsigned) {
  switch (size) {
    case 1:
      return isUnsigned ? Element::UInt8 : Element::Int8;
    case 2:
      return isUnsigned ? Element::UInt16 : Element::Int16;
    case 4:
      return isUnsigned ? Element::UInt32 : Element::Int32;
    case 8:
      return isUnsigned ? Element::UInt64 : Element::Int64;
    default:
      return Element::Unknown;
  }
}

bool readsAs(Element stored, Element read) {
  stored = realPartOf(stored);
  read = realPartOf(read);
  if (stored == read || stored == Element::Unknown || read == Element::Unknown) return true;
  if (stored == Element::Object || read == Element::Object || sizeOf(stored) != sizeOf(read)) return false;
  if (isFloating(stored) && isFloating(read)) return false;
  // C++ has no 16-bit float, so programs keep them in 16-bit integers.
  return sizeOf(stored) == 2 || isFloating(stored) == isFloating(read);
}

}  // namespace tensor_tidy
