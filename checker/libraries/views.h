// What the models of all libraries with views share.
#pragma once

#include "checker/analysis/call.h"

namespace tensor_tidy {

/// For libraries whose type codes are read by name: the code is the Element itself, and any other is no known type.
inline Element elementByOwnCode(std::int64_t code) {
  return code > 0 && code < static_cast<std::int64_t>(Element::Object) ? static_cast<Element>(code) : Element::Unknown;
}

/// The model has taken the likely case, which can show a fault but proves nothing.
void noteGuess(Machine& machine);

/// The view that the place holds, or one of which nothing is known.
View viewAt(Machine& machine, const Family& family, PlaceId place);
/// The places that hold copies of the view, starting with one that is known.
std::vector<PlaceId> handlesOf(Memory& memory, const View& view, PlaceId known);
/// Bytes that a view may start further on, and that are no size: there are often none.
Poly unknownAdvance(Machine& machine, Range range = kNonNegative);

/// Pinned or managed memory, which the host and a GPU can both reach.
void markMapped(Machine& machine, PlaceId buffer);
bool mayBeMapped(Machine& machine, PlaceId buffer);
/// As Machine::wrap and Machine::pointerInto, but mapped memory is on neither side alone.
View wrapMemory(Machine& machine, Wrap wrap, Borrow borrow = {});
Pointer lendMemory(Machine& machine, View view, PlaceId handle, const Expr* object, bool followsStrides = false,
                   Element claimed = Element::Unknown);
/// Returns a pointer to the memory of the object's view, as the type that a template argument names.
bool returnData(Call& call, const View& view, bool throwsOnOtherType);

}  // namespace tensor_tidy
