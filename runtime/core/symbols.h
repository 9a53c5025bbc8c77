// Reads the symbol tables of the user's modules, which know the size of a global and the name of a function.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "runtime/core/libraries.h"
#include "runtime/core/view.h"

namespace tensorsan {

struct Symbol {
  uintptr_t start = 0;
  uint64_t size = 0;
  const char* name = "";  ///< Mangled. Empty when the linker merged several functions into this one.
};

std::optional<Symbol> symbolAround(uintptr_t address);

/// Whether the module's constant data holds `text`. The names of what it imports do not count.
bool holdsConstant(const Module& module, std::string_view text);

/// The element type of a demangled C++ type: float for `float` or `std::array<float, 3>`, an object for a container.
ElementType parseElementType(std::string_view type);

/// The element type of the template argument that follows `marker`, such as "allocator<", in a demangled name.
ElementType templateArgumentAfter(std::string_view name, std::string_view marker);

using NameReader = ElementType (*)(std::string_view name);

/// What `inSymbol` makes of the demangled name of the function that `site` returns into. Failing that, what `inInlined`
/// makes of the functions that the debug information has there. A site always gets the same readers.
ElementType typeAtCall(uintptr_t site, NameReader inSymbol, NameReader inInlined);

}  // namespace tensorsan
