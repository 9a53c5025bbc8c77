#include "runtime/core/check_view.h"

#include <algorithm>

#include "runtime/core/contents.h"
#include "runtime/core/state.h"
#include "runtime/core/wording.h"

namespace tensorsan {
namespace {

struct Contradiction {
  Verdict verdict = Verdict::Unrelated;
  const Owner* owner = nullptr;
};

/// The memory may have several views. One that agrees settles it.
Contradiction judge(const View& view, const MemoryFacts& facts) {
  Contradiction found;
  for (const Owner& owner : facts.owners.all()) {
    const Verdict verdict = compare(view, owner);
    if (verdict == Verdict::Agrees) return {verdict, &owner};
    if (verdict != Verdict::Unrelated && found.verdict != Verdict::WrongType) found = {verdict, &owner};
  }
  return found;
}

bool hasOwnerOfSameType(const View& view, const MemoryFacts& facts) {
  return std::ranges::any_of(facts.owners.all(), [&](const Owner& owner) {
    return owner.view.data == view.data && areCompatible(view.type, owner.view.type);
  });
}

std::string needs(const View& view) { return spell(view) + " needs " + withCommas(extent(view)) + " bytes"; }

std::string wrapAs(ElementType type) {
  if (type.kind == Scalar::Object || type.kind == Scalar::Pointer) {
    return "copy the elements into one flat buffer, or wrap each part and stack them";
  }
  return "declare the memory as " + spell(type) + ", then convert the result";
}

}  // namespace

std::string spellMemory(const MemoryFacts& facts) {
  for (const Owner& owner : facts.owners.all()) {
    if (owner.bounds) return "the " + spell(owner.view);
  }
  switch (facts.place) {
    case MemoryFacts::Place::Heap:
      return facts.block->isStorage ? "the tensor's storage" : "the heap block";
    case MemoryFacts::Place::Stack:
      return facts.isExact ? "the local variable" : "the stack frame";
    case MemoryFacts::Place::Global:
      return "the global variable";
    case MemoryFacts::Place::Unknown:
      break;
  }
  return "the buffer";
}

bool checkBounds(const View& view, const MemoryFacts& facts, TitledStack where) {
  if (view.data == 0) {
    return !report({kind::kBufferOverrun,
                    needs(view) + "; the pointer is null",
                    "test that the buffer was filled: an empty vector, or an image that failed to load, has no data",
                    {where}});
  }
  const char* fix = "take the shape and channels from the buffer itself, and count strides in elements";
  if (facts.available == 0) {
    return isMapped(view.data, extent(view)) ||
           !report({kind::kBufferOverrun, needs(view) + "; not all of them are mapped", fix, {where}});
  }
  if (extent(view) <= facts.available) return true;
  const bool isInside =
      std::ranges::none_of(facts.owners.all(), [&](auto& owner) { return owner.view.data == view.data; }) &&
      (!facts.isExact || (facts.block && facts.block->start != view.data));
  return !report({kind::kBufferOverrun,
                  needs(view) + "; " + spellMemory(facts) + " has " + withCommas(facts.available) +
                      (isInside ? " from that address on" : ""),
                  fix,
                  {where}});
}

bool knowsType(const View& view, const MemoryFacts& facts, ElementType pointer) {
  const auto declares = [&](ElementType type) {
    return type.kind != Scalar::Unknown && (type.size != 1 || view.type.size == 1);
  };
  return declares(pointer) || declares(facts.contained) ||
         std::ranges::any_of(facts.owners.all(), [](const Owner& owner) { return owner.provesType; });
}

bool checkType(const View& view, const MemoryFacts& facts, Evidence evidence, TitledStack where) {
  const ElementType pointer = evidence.pointer;
  const auto fail = [&](const std::string& memory, ElementType type) {
    if (evidence.hasValues && facts.mayRead(view) && holdsBitsOf(view, type)) return true;
    const bool overruns = facts.available != 0 && extent(view) > facts.available;
    const std::string message = overruns ? needs(view) + "; " + memory + " has " + withCommas(facts.available)
                                         : spell(view) + " reads " + memory + " as " + spell(view.type);
    return !report({kind::kDtypeMismatch, message, wrapAs(type), {where}});
  };
  if (hasOwnerOfSameType(view, facts)) return true;
  if (const auto [verdict, owner] = judge(view, facts); verdict == Verdict::WrongType) {
    return fail("the " + spell(owner->view), owner->view.type);
  }
  if (contradictsPointer(view, pointer, facts.isExact ? facts.available : 0)) {
    return fail("the array of " + spell(pointer) + " elements", pointer);
  }
  if (!facts.block) return true;
  const ElementType contained = facts.contained;
  // A cast of the pointer that keeps each element's size is the way to ask for a float's bits.
  const bool asksForBits =
      pointer.kind != Scalar::Unknown && pointer.kind != Scalar::Float && pointer.size == contained.size;
  return asksForBits || !contradictsContainer(view, contained, facts.block->size) ||
         fail("the container of " + spell(contained) + " elements", contained);
}

bool checkLayout(const View& view, const MemoryFacts& facts, Evidence evidence, TitledStack where) {
  const auto [verdict, owner] = judge(view, facts);
  const auto fail = [&](const char* problem, const char* fix) {
    return !report({kind::kLayoutMismatch, spell(view) + problem + spell(owner->view), fix, {where}});
  };
  const bool ownerIsImage = owner != nullptr && owner->view.isImage;
  switch (verdict) {
    case Verdict::WrongOrder:
      if (evidence.hasValues && isPicture(owner->view) && facts.mayRead(view) && isLaidOutAs(view, owner->view))
        return true;
      return fail(" orders its dimensions differently from the ",
                  ownerIsImage ? "wrap the pixels as {rows, cols, channels}, then permute"
                               : "permute the tensor to {rows, cols, channels} and call contiguous()");
    case Verdict::WrongChannels:
      return fail(" has another number of channels than the ", "convert the colours first, or use the real count");
    case Verdict::WrongRowLength:
      return fail(" has rows of another length than the ", "resize the image first, or use its own rows and cols");
    case Verdict::IgnoresStrides:
      return fail(" assumes packed rows, unlike the ", ownerIsImage
                                                           ? "pass the row step as a stride, or clone() the image first"
                                                           : "call contiguous() before taking the pointer");
    default:
      return true;
  }
}

void reportDanglingShape() {
  report({kind::kDanglingShape,
          "a list of sizes is read after the vector or tensor that held them died",
          "an IntArrayRef owns nothing: keep the sizes in a std::vector<int64_t>, for example with vec()",
          {{"used", captureStack()}}});
}

bool checkAlignment(const View& view, TitledStack where) {
  const uint64_t excess = view.type.size > 1 ? view.data % view.type.size : 0;
  return excess == 0 || !report({kind::kDtypeMismatch,
                                 spell(view) + " starts " + std::to_string(excess) + " bytes past a multiple of " +
                                     std::to_string(view.type.size) + ", which is misaligned for " + spell(view.type),
                                 "copy the bytes into an aligned buffer, or count the offset in elements",
                                 {where}});
}

}  // namespace tensorsan
