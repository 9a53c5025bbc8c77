#include "runtime/core/guards.h"

#include <array>
#include <atomic>

#include "runtime/core/block_table.h"

namespace tensorsan {
namespace {

constexpr size_t kLargestEarly = size_t{64} << 10, kLargestWanted = size_t{16} << 20;
constexpr int kTimesWanted = 4;

/// A race only changes which buffers are guarded.
struct Wanted {
  std::atomic<size_t> size = 0;
  std::atomic<int> left = 0;
};

constinit std::atomic<int> earlyLeft = 512, wishesLeft = 256;
constinit std::array<Wanted, 61> wantedSizes{};

}  // namespace

bool shouldGuard(size_t size) {
  Wanted& wanted = wantedSizes[size % wantedSizes.size()];
  const bool isEarly = earlyLeft > 0 && size <= kLargestEarly;
  if (!isEarly && (wanted.left <= 0 || wanted.size != size)) return false;
  --(isEarly ? earlyLeft : wanted.left);
  return true;
}

void guardMoreLike(uintptr_t data) {
  const auto block = wishesLeft > 0 ? blockAt(data) : std::nullopt;
  if (!block || !block->isStorage || block->size > kLargestWanted) return;
  Wanted& wanted = wantedSizes[block->size % wantedSizes.size()];
  if (wanted.size == block->size) return;
  wanted.size = block->size;
  wanted.left = kTimesWanted;
  --wishesLeft;
}

}  // namespace tensorsan
