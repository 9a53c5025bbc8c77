#include "runtime/core/margins.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>

#include "runtime/core/libraries.h"
#include "runtime/core/report.h"
#include "runtime/core/state.h"
#include "runtime/core/wording.h"

namespace tensorsan {
namespace {

constexpr unsigned char kFill = 0xd3;

constinit std::atomic<bool> hasPadded = false;

size_t secondMarginOf(const Block& block) { return paddedSize(block.size, block.isGuarded) - kMargin - block.size; }

/// With no early exit, so that it is vectorised.
bool isIntact(const unsigned char* margin, size_t size) {
  unsigned char changes = 0;
  for (size_t i = 0; i < size; ++i) changes |= margin[i] ^ kFill;
  return changes == 0;
}

[[gnu::noinline]] void reportWrite(const Block& block, bool isBefore, TitledStack noticed) {
  const bool wasTaken = isUserCode(reinterpret_cast<void*>(block.site));
  const Stack taken{1, {block.site}};
  report({kind::kBufferOverrun,
          std::string("a raw pointer was written ") + (isBefore ? "before the start of " : "past the end of ") +
              (block.isStorage ? "a tensor's storage" : "a library's buffer") + ", which has " +
              withCommas(block.size) + " bytes",
          "bound the index by the number of elements, and use the element type that the buffer has",
          {{"pointer taken", wasTaken ? &taken : nullptr}, noticed}});
}

void checkLiveBlock(const Block& block) {
  if (!block.isPadded || block.isFreed) return;
  // Another thread may free it at any moment.
  std::array<unsigned char, kMargin + kPageSize> copy;
  const auto isChanged = [&](uintptr_t margin, size_t size) {
    return !isIntact(copy.data(), copyReadable(copy.data(), margin, size));
  };
  const bool isBefore = isChanged(block.start - kMargin, kMargin);
  if (!isBefore && !isChanged(block.end(), secondMarginOf(block))) return;
  const auto now = blockAt(block.start);
  if (now && now->size == block.size && now->isPadded && !now->isFreed) reportWrite(block, isBefore, {"", nullptr});
}

}  // namespace

size_t paddedSize(size_t size, bool isGuarded) {
  return isGuarded ? wholePages(size + 2 * kMargin) : size + 2 * kMargin;
}

void* pad(void* allocation, size_t size, bool isGuarded, const void* site) {
  const size_t lead = -reinterpret_cast<uintptr_t>(allocation) % kMargin;
  char* buffer = static_cast<char*>(allocation) + lead + kMargin;
  std::memset(buffer - kMargin, kFill, kMargin);
  std::memset(buffer + size, kFill, kMargin);
  if (isGuarded) std::memset(buffer + size, kFill, paddedSize(size, true) - kMargin - size);
  // Without its record, free() could not find the allocation again.
  if (!recordPaddedBlock(buffer, size, site, lead, isGuarded)) return nullptr;
  if (!hasPadded.load(std::memory_order_relaxed)) hasPadded = true;
  return buffer;
}

void noteTaker(uintptr_t data, const void* caller) {
  if (const auto block = blockAt(data); block && block->isStorage) setSite(data, caller);
}

void checkMargins(const Block& block) {
  if (block.isProtected) return;
  const auto* buffer = reinterpret_cast<const unsigned char*>(block.start);
  const bool isBefore = !isIntact(buffer - kMargin, kMargin);
  const bool isAfter =
      block.isGuarded ? !isIntact(buffer + block.size, secondMarginOf(block)) : !isIntact(buffer + block.size, kMargin);
  if (!isBefore && !isAfter) return;
  const Bypass bypass;
  reportWrite(block, isBefore, {"freed", captureStack()});
}

void checkMarginsOfLiveBlocks() {
  const Bypass bypass;
  if (hasPadded) forEachBlock(checkLiveBlock);
}

}  // namespace tensorsan
