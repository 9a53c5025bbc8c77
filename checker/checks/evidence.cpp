#include "checker/checks/evidence.h"

namespace tensor_tidy {

std::optional<View> sourceOf(const Machine& machine, const Pointer& pointer) {
  return pointer.source ? std::optional(machine.solver.resolve(pointer.source->view)) : std::nullopt;
}

bool surelyShares(const Machine& machine, const View& view) {
  if (view.sharing.certainty != Certainty::OnHost) return view.sharing.certainty == Certainty::Certain;
  return machine.deploysOn(kHost) == true && !machine.solver.differ(view.device, kHost);
}

bool isWorkspace(const View& view) {
  return view.isBlank && elementOf(view) == Element::UInt8 && view.shape && view.shape->size() == 1;
}

bool unpacksPixels(Element packed, const View& view) {
  return !isFloating(packed) && sizeOf(packed) == 4 && elementOf(view) == Element::UInt8 && view.strides.size() > 2 &&
         view.strides.end()[-2] == sizeOf(packed);
}

Contents contentsAt(const Machine& machine, const Pointer& written, std::int64_t assumedSize) {
  const Pointer pointer = machine.memory.flatten(written);
  const Place& place = machine.places[pointer.place];
  const Cell* cell = machine.memory.find(pointer.place);
  Contents contents;
  if (cell) contents.bytes = cell->extent.bytes;
  // A pointer to a field may be meant to cover the fields after it.
  const Place& outer = machine.places[place.parent];
  const bool isWhole =
      place.parent == PlaceId::None || (place.isBlock && !outer.offset && outer.type &&
                                        (outer.type->fields.size() == 1 || outer.type->element != place.type->element));
  if (!contents.bytes && place.type && place.type->size > 0 && isWhole) contents.bytes = place.type->size;

  if (const std::optional<View> view = sourceOf(machine, pointer)) {
    contents.element = elementOf(*view);
    contents.isRaw = isWorkspace(*view);
    contents.owner = pointer.source->owner;
    const std::int64_t size = contents.element == Element::Unknown ? assumedSize : sizeOf(contents.element);
    const bool isPacked = !view->shape && !view->stridesAreAssumed && view->family->isTensor;
    const std::optional<Poly> count = isPacked ? machine.countOf(*view) : elementsSpanned(*view);
    if (view->isWholeBuffer && count && size > 0) contents.bytes = *count * size;
    // Bytes are a way to look at anything, and no claim.
    if (contents.element == Element::Unknown && sizeOf(pointer.source->claimed) > 1) {
      contents.element = pointer.source->claimed;
      contents.isOnlyClaimed = true;
    }
    // A Mat that was never given an image tells nothing.
    if (count == 0) return {.owner = contents.owner};
  } else {
    const Type* type = cell && cell->filledAs.value() ? *cell->filledAs.value()
                       : place.isBlock                ? place.elementType
                                                      : place.type;
    // What follows a header is its payload.
    const bool isPastHeader =
        type && type->isUser && pointer.offset == type->size && place.allocator != Allocator::Container;
    contents.element =
        type && !isPastHeader && !(cell && cell->filledAs.isSeveral()) ? type->element : Element::Unknown;
    contents.isRaw = contents.element == Element::Char || contents.element == Element::UInt8;
    contents.owner = machine.memory.describe(pointer.place);
  }
  if (contents.bytes) contents.bytes = machine.solver.resolve(*contents.bytes - pointer.offset);
  return contents;
}

std::optional<bool> isOnDevice(const Machine& machine, const Pointer& pointer) {
  const Place& place = machine.places[machine.places[pointer.place].root];
  if (pointer.source && pointer.source->view.family->isTensor)
    return machine.solver.truthOf(pointer.source->view.device);
  if (place.allocator == Allocator::Device) return true;
  // Memory from elsewhere may be mapped for both sides.
  const bool isHostMemory =
      pointer.source ? !pointer.source->view.borrow : place.storage < Storage::Caller || place.isOwnedOnEntry;
  return isHostMemory && !pointer.isNull() ? std::optional(false) : std::nullopt;
}

std::string spell(const Machine& machine, const View& view) {
  const Element element = elementOf(view);
  std::string text(element == Element::Unknown ? "" : nameOf(element));
  return view.shape ? text + machine.symbols.spell(*view.shape) : text;
}

std::string spellBytes(const Machine& machine, const Poly& bytes) {
  return bytes.isConstant() ? llvm::formatv("{0:N}", bytes.constantTerm()).str() : machine.symbols.spell(bytes);
}

std::string spellShortfall(const Machine& machine, const Poly& needed, const std::string& holder, const Poly& held) {
  if (!machine.symbols.canSpell(needed) || !machine.symbols.canSpell(held)) return "needs more bytes than " + holder;
  return llvm::formatv("needs {0} bytes, but {1} {2}", spellBytes(machine, needed), holder, spellBytes(machine, held));
}

Note noteOnSource(const Pointer& pointer) {
  if (!pointer.source) return {};
  return {pointer.source->site, "the pointer is taken from " + pointer.source->owner + " here"};
}

std::string spellDeath(const Death& death) {
  switch (death.cause) {
    case Death::Cause::ScopeEnd:
      return "goes out of scope";
    case Death::Cause::Return:
      return "is destroyed on return";
    case Death::Cause::TemporaryEnd:
      return "is destroyed at the end of the statement";
    case Death::Cause::Freed:
      return "is freed";
    case Death::Cause::Reallocated:
      return "is reallocated";
    case Death::Cause::Replaced:
      break;
  }
  return "lets go of its memory";
}

}  // namespace tensor_tidy
