#include "runtime/core/copies.h"

#include <algorithm>

#include "runtime/core/check_view.h"
#include "runtime/core/copied_layout.h"
#include "runtime/core/guards.h"
#include "runtime/core/margins.h"
#include "runtime/core/quarantine.h"
#include "runtime/core/state.h"
#include "runtime/core/wording.h"

namespace tensorsan {
namespace {

constinit thread_local uintptr_t latestTensor = 0;
constinit thread_local uintptr_t latestPointer = 1;
constinit thread_local TensorReader readLatestTensor = nullptr;

bool mayBeTensor(uintptr_t address) {
  constexpr uintptr_t kStorageAlignment = 64;
  if (address == latestPointer) return true;
  const auto block = address % kStorageAlignment == 0 ? blockAt(address) : std::nullopt;
  return block && block->isStorage;
}

bool checkAlive(const MemoryFacts& side, size_t bytes, TitledStack here) {
  if (!side.block || !side.block->isFreed) return true;
  uncover(side.block->start);
  return !report({kind::kDanglingBuffer,
                  "a copy of " + withCommas(bytes) + " bytes uses " + spellMemory(side) + " after it was freed",
                  "keep the tensor in a variable for as long as its pointer is used",
                  {here}});
}

bool checkRoom(const MemoryFacts& side, const char* role, size_t bytes, TitledStack here) {
  if (side.available == 0 || bytes <= side.available) return true;
  return !report({kind::kBufferOverrun,
                  "a copy of " + withCommas(bytes) + " bytes overruns its " + role + ": " + spellMemory(side) +
                      " has " + withCommas(side.available),
                  "give both sides the same shape, channels and element type",
                  {here}});
}

/// Whether `bytes` is a whole row or plane, as in a copy that goes part by part.
bool isOnePart(const View& view, size_t bytes) {
  return std::any_of(view.strides, view.strides + view.rank, [&](size_t stride) { return stride == bytes; });
}

/// A flat copy of all the elements of the tensor whose pointer was just taken, although they are not all there is.
bool checkGaps(uintptr_t address, const MemoryFacts& side, size_t bytes, TitledStack here) {
  const auto tensor =
      address == latestPointer && side.block ? readLatestTensor(latestTensor, address, *side.block) : std::nullopt;
  if (!tensor) return true;
  const View& view = *tensor;
  if (isDense(view) || bytes != elementCount(view) * view.type.size) return true;
  // The pointer may be another tensor's after all: the first row of a square matrix is as long as its first column.
  const auto explains = [&](const Owner& other) { return isDense(other.view) && isOnePart(other.view, bytes); };
  if (std::ranges::any_of(side.owners.all(), explains)) return true;
  return !report({kind::kLayoutMismatch,
                  spell(view) + " is copied as if its " + withCommas(elementCount(view)) + " elements were packed",
                  "call contiguous() and take the pointer from its result",
                  {here}});
}

bool checkByteCount(const View& tensor, const MemoryFacts& other, size_t bytes, TitledStack here) {
  const uint64_t count = elementCount(tensor);
  const auto isTwin = [&](const Owner& owner) {
    return owner.bounds && extent(owner.view) == other.available && other.available == extent(tensor) &&
           !isOnePart(owner.view, bytes);
  };
  if (tensor.type.size < 4 || !isDense(tensor) || bytes != count || isOnePart(tensor, bytes) ||
      std::ranges::none_of(other.owners.all(), isTwin)) {
    return true;
  }
  return !report({kind::kDtypeMismatch,
                  "a copy between " + spell(tensor) + " and " + spellMemory(other) + " counts " + withCommas(count) +
                      " elements as bytes; both have " + withCommas(extent(tensor)) + " bytes",
                  "multiply by element_size(): sizeof of a dtype constant is 1",
                  {here}});
}

/// Copying a whole tensor makes the other side's memory a view of the same shape, so the rules for borrows apply.
bool checkAsView(uintptr_t address, const MemoryFacts& side, uintptr_t otherAddress, const MemoryFacts& other,
                 bool otherIsSource, size_t bytes, TitledStack here) {
  if (!side.block || !side.block->isStorage || (other.block && other.block->isStorage)) return true;
  // If the tensor has several shapes, any of them may be the one that is meant.
  std::optional<View> meant;
  for (const Owner& owner : side.owners.all()) {
    View view = owner.view;
    if (!isDense(view) || bytes != extent(view)) continue;
    view.data = otherAddress;
    if (std::ranges::any_of(other.owners.all(), [&](auto& each) { return compare(view, each) == Verdict::Agrees; }))
      return true;
    meant = view;
  }
  if (meant) {
    // A copy into unsigned words is the way to take a float's bits.
    const bool takesBits = !otherIsSource && other.contained.kind == Scalar::Unsigned &&
                           other.contained.size == meant->type.size && meant->type.kind == Scalar::Float;
    const Evidence evidence{.hasValues = otherIsSource};
    return takesBits || (checkType(*meant, other, evidence, here) && checkLayout(*meant, other, evidence, here));
  }

  // Or the copy fills the other side, and counts the tensor's elements as if they were of that side's type.
  for (const Owner& owner : other.owners.all()) {
    View view = owner.view;
    if (view.data != otherAddress || bytes != extent(view)) continue;
    view.data = address;
    return checkType(view, side, {.hasValues = false}, here);
  }
  return side.owners.all().empty() || checkByteCount(side.owners.all()[0].view, other, bytes, here);
}

[[gnu::noinline]] void checkTensorCopy(uintptr_t destination, uintptr_t source, size_t bytes) {
  if (Bypass::active()) return;
  const Bypass bypass;
  const TitledStack here{"copied", captureStack()};
  const MemoryFacts to(destination), from(source);
  static_cast<void>(checkAlive(from, bytes, here) && checkAlive(to, bytes, here) &&
                    checkGaps(source, from, bytes, here) && checkGaps(destination, to, bytes, here) &&
                    checkRoom(to, "destination", bytes, here) && checkRoom(from, "source", bytes, here) &&
                    checkAsView(source, from, destination, to, false, bytes, here) &&
                    checkAsView(destination, to, source, from, true, bytes, here));
}

}  // namespace

void noteDataPointer(const void* tensor, const void* data, TensorReader reader, const void* caller) {
  const auto address = reinterpret_cast<uintptr_t>(data);
  if (address != latestPointer) {
    guardMoreLike(address);
    noteTaker(address, caller);
  }
  latestTensor = reinterpret_cast<uintptr_t>(tensor);
  latestPointer = address;
  readLatestTensor = reader;
}

void checkCopy(const void* destination, const void* source, size_t bytes) {
  const auto to = reinterpret_cast<uintptr_t>(destination), from = reinterpret_cast<uintptr_t>(source);
  if (bytes == 0) return;
  if (mayBeTensor(from) || mayBeTensor(to)) {
    checkTensorCopy(to, from, bytes);
  } else if (to != 0 && wasDescribedLately(from)) {
    noteCopy(to, from, bytes);
  }
}

}  // namespace tensorsan
