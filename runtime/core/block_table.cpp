#include "runtime/core/block_table.h"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>

#include "runtime/core/state.h"

// Each level divides the address space into granules 64 times larger than the level below. A block goes to the level
// whose granule it fills at least once, at the granule where it starts. So no two blocks share an entry (but for
// blocks under 32 bytes, where the later one wins), and the start lies at most 64 granules before any of its bytes.

namespace tensorsan {
namespace {

constexpr int kLevels = 5, kFirstShift = 5, kLevelShift = 6, kLeafShift = 20, kAddressBits = 48;
constexpr int kSizeBits = kFirstShift + kLevels * kLevelShift;
static_assert(isRecordable((size_t{1} << kSizeBits) - 1) && !isRecordable(size_t{1} << kSizeBits));
constexpr size_t kLeafBytes = size_t{16} << kLeafShift;

constexpr uint64_t kLeadBits = 0x30;

constexpr uint64_t bit(Mark flag) { return uint64_t{1} << static_cast<int>(flag); }
constexpr uint64_t lowBits(int count) { return (uint64_t{1} << count) - 1; }
constexpr int shiftOf(int level) { return kFirstShift + level * kLevelShift; }

struct Entry {
  std::atomic<uint64_t> place;   ///< The offset in the granule, above the size. Zero when empty.
  std::atomic<uint64_t> origin;  ///< The flags, above the lead and the allocator, above the site.
};

constexpr auto kFirstLeaf = [] {
  std::array<size_t, kLevels + 1> first{};
  for (int level = 0; level < kLevels; ++level) {
    first[level + 1] = first[level] + (size_t{1} << std::max(0, kAddressBits - shiftOf(level) - kLeafShift));
  }
  return first;
}();

/// Plain pointers, as millions of atomics are too many to initialise at compile time.
Entry* leaves[kFirstLeaf[kLevels]];

static_assert(kLeafBytes == sizeof(Entry) << kLeafShift);

/// One granule of each leaf, above its level. Searching `leaves` itself would take too long.
constinit std::array<std::atomic<uint64_t>, 1 << 16> leavesInUse{};
constinit std::atomic<size_t> leafCount = 0;

constinit thread_local std::array<uintptr_t, 128> recent{};
constinit thread_local unsigned recentCount = 0;

std::atomic_ref<Entry*> leafOf(int level, uint64_t granule) {
  return std::atomic_ref(leaves[kFirstLeaf[level] + (granule >> kLeafShift)]);
}

Entry* entryOf(int level, uint64_t granule) {
  Entry* leaf = leafOf(level, granule).load(std::memory_order_acquire);
  return leaf == nullptr ? nullptr : leaf + (granule & lowBits(kLeafShift));
}

[[gnu::noinline]] Entry* addLeaf(int level, uint64_t granule) {
  auto* leaf = static_cast<Entry*>(mapPages(kLeafBytes, PROT_READ | PROT_WRITE));
  if (leaf == nullptr) return nullptr;
  madvise(leaf, kLeafBytes, MADV_NOHUGEPAGE);
  Entry* none = nullptr;
  if (!leafOf(level, granule).compare_exchange_strong(none, leaf)) {
    unmapPages(leaf, kLeafBytes);
  } else if (const size_t index = leafCount++; index < leavesInUse.size()) {
    leavesInUse[index] = granule * kLevels + level;
  }
  return entryOf(level, granule);
}

struct Found {
  Entry* entry = nullptr;
  uint64_t size = 0;
};

[[gnu::always_inline]] inline Found findStartAt(int level, uintptr_t start) {
  Entry* entry = entryOf(level, start >> shiftOf(level));
  const uint64_t place = entry != nullptr ? entry->place.load(std::memory_order_relaxed) : 0;
  const bool startsHere = place != 0 && place >> kSizeBits == (start & lowBits(shiftOf(level)));
  return startsHere ? Found{entry, place & lowBits(kSizeBits)} : Found{};
}

[[gnu::always_inline]] inline Found findStart(uintptr_t start) {
  if ((start >> kAddressBits) != 0) return {};
  for (int level = 0; level < kLevels; ++level) {
    if (const Found found = findStartAt(level, start); found.entry != nullptr) return found;
  }
  return {};
}

Block decode(uintptr_t start, const Found& found) {
  const uint64_t origin = found.entry->origin.load(std::memory_order_relaxed);
  const auto has = [&](Mark flag) { return (origin & bit(flag)) != 0; };
  return {.start = start,
          .size = found.size,
          .allocator = static_cast<Allocator>((origin >> kAddressBits) & lowBits(2)),
          .site = origin & lowBits(kAddressBits),
          .lead = static_cast<uint8_t>((origin >> kAddressBits) & kLeadBits),
          .isWatched = has(Mark::Watched),
          .isStorage = has(Mark::Storage),
          .isFreed = has(Mark::Freed),
          .isGuarded = has(Mark::Guarded),
          .isPadded = has(Mark::Padded),
          .isSpoiled = has(Mark::Spoiled),
          .isProtected = has(Mark::Protected)};
}

void visitLeaf(int level, uint64_t firstGranule, void (*visit)(const Block&)) {
  constexpr size_t kPerPage = kPageSize / sizeof(Entry);
  Entry* leaf = entryOf(level, firstGranule);
  // Most of a leaf was never written, and reading it would make the kernel map it.
  std::array<unsigned char, kLeafBytes / kPageSize> isResident;
  if (leaf == nullptr || mincore(leaf, kLeafBytes, isResident.data()) != 0) return;
  for (size_t page = 0; page < isResident.size(); ++page) {
    for (size_t i = page * kPerPage; (isResident[page] & 1) != 0 && i < (page + 1) * kPerPage; ++i) {
      const uint64_t place = leaf[i].place.load(std::memory_order_relaxed);
      if (place == 0) continue;
      const uintptr_t start = ((firstGranule + i) << shiftOf(level)) + (place >> kSizeBits);
      visit(decode(start, {&leaf[i], place & lowBits(kSizeBits)}));
    }
  }
}

[[gnu::always_inline]] inline bool recordAt(int level, uintptr_t address, size_t size, uint64_t origin) {
  const uint64_t granule = address >> shiftOf(level);
  Entry* entry = entryOf(level, granule);
  if (entry == nullptr) [[unlikely]]
    entry = addLeaf(level, granule);
  if (entry == nullptr) return false;
  entry->origin.store(origin, std::memory_order_relaxed);
  entry->place.store(((address & lowBits(shiftOf(level))) << kSizeBits) | size, std::memory_order_relaxed);
  return true;
}

[[gnu::always_inline]] inline bool record(const void* start, size_t size, Allocator allocator, const void* site,
                                          uint64_t more) {
  const auto address = reinterpret_cast<uintptr_t>(start);
  if (address == 0 || (address >> kAddressBits) != 0 || !isRecordable(size)) return false;
  const uint64_t origin = more | (uint64_t{static_cast<uint8_t>(allocator)} << kAddressBits) |
                          (reinterpret_cast<uintptr_t>(site) & lowBits(kAddressBits));
  if (mayBeTensorObject(size, allocator)) recent[recentCount++ % recent.size()] = address;
  if ((size >> shiftOf(1)) == 0) return recordAt(0, address, size, origin);
  return recordAt((static_cast<int>(std::bit_width(size)) - 1 - kFirstShift) / kLevelShift, address, size, origin);
}

}  // namespace

void recordBlock(const void* start, size_t size, Allocator allocator, const void* site) {
  record(start, size, allocator, site, 0);
}

bool recordPaddedBlock(const void* start, size_t size, const void* site, size_t lead, bool isGuarded) {
  const uint64_t guarded = isGuarded ? bit(Mark::Guarded) | bit(Mark::Watched) : 0;
  return record(start, size, Allocator::Malloc, site,
                bit(Mark::Padded) | guarded | ((lead & kLeadBits) << kAddressBits));
}

std::optional<Block> forgetOrKeep(const void* start, bool (*keep)(const Block&)) {
  const Found found = findStart(reinterpret_cast<uintptr_t>(start));
  if (found.entry == nullptr) return std::nullopt;
  const Block block = decode(reinterpret_cast<uintptr_t>(start), found);
  if (block.isWatched || block.isFreed || block.isPadded || keep(block)) return block;
  found.entry->place.store(0, std::memory_order_relaxed);
  return std::nullopt;
}

void forgetBlock(uintptr_t start) {
  if (Entry* entry = findStart(start).entry) entry->place.store(0, std::memory_order_relaxed);
}

std::optional<Block> forgetIfFreed(uintptr_t start) {
  const Found found = findStart(start);
  if (found.entry == nullptr) return std::nullopt;
  const Block block = decode(start, found);
  if (!block.isFreed) return std::nullopt;
  found.entry->place.store(0, std::memory_order_relaxed);
  return block;
}

// Not one atomic step, which would cost more than all the rest.
bool mark(uintptr_t start, Mark flag, bool isSet) {
  Entry* entry = findStart(start).entry;
  if (entry == nullptr) return false;
  const uint64_t others = entry->origin.load(std::memory_order_relaxed) & ~bit(flag);
  entry->origin.store(others | (isSet ? bit(flag) : 0), std::memory_order_relaxed);
  return true;
}

void setSite(uintptr_t start, const void* site) {
  Entry* entry = findStart(start).entry;
  if (entry == nullptr) return;
  uint64_t origin = entry->origin.load(std::memory_order_relaxed);
  const uint64_t wanted = (origin & ~lowBits(kAddressBits)) | reinterpret_cast<uintptr_t>(site);
  if (wanted != origin) entry->origin.compare_exchange_strong(origin, wanted);
}

std::optional<Block> blockAt(uintptr_t start) {
  const Found found = findStart(start);
  return found.entry != nullptr ? std::optional(decode(start, found)) : std::nullopt;
}

// A block freed behind the hooks' back leaves a stale entry. Taking the block that reaches furthest makes that a
// missed overrun at worst, never a false one.
std::optional<Block> blockAround(uintptr_t address) {
  if ((address >> kAddressBits) != 0) return std::nullopt;
  // Most borrows begin where their block does.
  for (int level = kLevels - 1; level >= 0; --level) {
    if (const Found found = findStartAt(level, address); found.entry != nullptr) return decode(address, found);
  }
  Found best;
  uintptr_t bestStart = 0, bestEnd = address;
  for (int level = 0; level < kLevels; ++level) {
    const uint64_t last = address >> shiftOf(level);
    for (uint64_t granule = last - std::min<uint64_t>(last, 1 << kLevelShift); granule <= last;) {
      const uint64_t stop = std::min(last, granule | lowBits(kLeafShift)) + 1;
      for (Entry* entry = entryOf(level, granule); entry != nullptr && granule < stop; ++entry, ++granule) {
        const uint64_t place = entry->place.load(std::memory_order_relaxed);
        if (place == 0) continue;
        const uintptr_t start = (granule << shiftOf(level)) + (place >> kSizeBits);
        const uint64_t size = place & lowBits(kSizeBits);
        if (start > address || start + size <= bestEnd) continue;
        best = {entry, size};
        bestStart = start;
        bestEnd = start + size;
      }
      granule = stop;
    }
  }
  return best.entry != nullptr ? std::optional(decode(bestStart, best)) : std::nullopt;
}

void forEachBlock(void (*visit)(const Block&)) {
  for (const uint64_t leaf : std::span(leavesInUse).first(std::min(leafCount.load(), leavesInUse.size()))) {
    visitLeaf(static_cast<int>(leaf % kLevels), (leaf / kLevels) & ~lowBits(kLeafShift), visit);
  }
}

std::span<const uintptr_t> recentObjects() { return recent; }

}  // namespace tensorsan
