// Unit and property tests of the core. Built with ThreadSanitizer, which judges the last of them.
#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <random>
#include <thread>

#include "runtime/core/container_types.h"
#include "runtime/core/contents.h"
#include "runtime/core/options.h"
#include "runtime/core/release.h"
#include "runtime/core/session.h"
#include "runtime/core/symbols.h"
#include "runtime/core/wording.h"

namespace tensorsan {
namespace {

constexpr ElementType kByte{Scalar::Unsigned, 1}, kFloat{Scalar::Float, 4}, kDouble{Scalar::Float, 8};

View packed(ElementType type, const std::vector<int64_t>& sizes, const void* data = nullptr) {
  View view{.data = reinterpret_cast<uintptr_t>(data), .type = type};
  for (const int64_t size : sizes) view.addDimension(size, 0);
  packStrides(view);
  return view;
}

Owner image(ElementType type, int64_t rows, int64_t columns, int64_t channels) {
  Owner owner{.view = packed(type, {rows, columns, channels}), .bounds = true};
  owner.view.noun = "Mat";
  owner.view.isImage = true;
  return owner;
}

TEST(Views, AreSpeltAndNeverOverflow) {
  EXPECT_EQ(spell(packed(kFloat, {1, 640, 640, 3})), "tensor float32[1,640,640,3]");
  EXPECT_EQ(withCommas(extent(packed(kFloat, {1, 640, 640, 3}))), "4,915,200");
  EXPECT_EQ(spell(image(kByte, 480, 640, 3).view), "CV_8UC3 640x480 Mat");
  EXPECT_GT(extent(packed(kFloat, {int64_t{1} << 32, int64_t{1} << 32})), uint64_t{1} << 48);
  EXPECT_EQ(extent(packed(kFloat, {3, 0})), 0U);
}

TEST(Contradictions, NoTrueViewOfAnImageContradictsIt) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  const auto upTo = [&](int64_t most) { return 1 + static_cast<int64_t>(random() % most); };
  for (int turn = 0; turn < 20000; ++turn) {
    const Owner owner = image(kFloat, upTo(7), upTo(7), upTo(4));
    int order[] = {0, 1, 2};
    std::shuffle(order, order + 3, random);
    View view{.type = kFloat};
    for (const int i : order) {
      const int64_t size = owner.view.sizes[i];
      view.addDimension(random() % 2 == 0 ? size : upTo(size), owner.view.strides[i]);
    }
    EXPECT_THAT(compare(view, owner), testing::AnyOf(Verdict::Agrees, Verdict::Unrelated))
        << spell(view) << " over " << spell(owner.view);
  }
}

TEST(Contradictions, NameTheMistake) {
  const Owner colour = image(kByte, 20, 30, 3);
  EXPECT_EQ(compare(packed(kFloat, {20, 30, 3}), colour), Verdict::WrongType);
  EXPECT_EQ(compare(packed(kByte, {2, 3, 10, 30}), colour), Verdict::WrongOrder);
  EXPECT_EQ(compare(packed(kByte, {20, 30}), colour), Verdict::WrongChannels);
  EXPECT_EQ(compare(packed(kByte, {16, 16, 3}), colour), Verdict::WrongRowLength);
  EXPECT_TRUE(contradictsContainer(packed(kFloat, {5}), kDouble, 64));
  EXPECT_FALSE(contradictsContainer(packed(kFloat, {16}), kDouble, 64));
}

TEST(Contradictions, DefaultOverDoublesNeedsNoFullContainer) {
  EXPECT_TRUE(contradictsContainer(packed(kFloat, {2}), kDouble, 64));
  EXPECT_FALSE(contradictsContainer(packed(kFloat, {2}), {Scalar::Unsigned, 8}, 64));
}

TEST(Contents, NoiseIsNoEvidence) {
  std::mt19937 random(3);  // NOLINT(bugprone-random-generator-seed)
  std::normal_distribution<float> normal;
  std::vector<float> values(size_t{12} * 16 * 3);
  View picture = image(kFloat, 12, 16, 3).view;
  picture.data = reinterpret_cast<uintptr_t>(values.data());
  for (int turn = 0; turn < 200; ++turn) {
    std::ranges::generate(values, [&] { return normal(random); });
    EXPECT_FALSE(isLaidOutAs(packed(kFloat, {3, 12, 16}, values.data()), picture));
    EXPECT_FALSE(holdsBitsOf(packed({Scalar::Signed, 4}, {16}, values.data()), kFloat));
  }
}

TEST(BlockTable, AgreesWithAnOrderedMap) {
  std::mt19937_64 random(2);  // NOLINT(bugprone-random-generator-seed)
  std::map<uintptr_t, size_t> blocks;
  const uintptr_t first = uintptr_t{1} << 40;
  uintptr_t next = first;
  for (int i = 0; i < 1000; ++i) {
    const size_t size = 32 + random() % (size_t{1} << (random() % 31));
    recordBlock(reinterpret_cast<void*>(next), size, Allocator::Malloc, nullptr);
    if (i % 3 == 0) {
      EXPECT_FALSE(forgetOrKeep(reinterpret_cast<void*>(next), [](const Block&) { return false; }));
    } else {
      blocks[next] = size;
    }
    next += size + random() % 16;
  }
  for (const auto& [start, size] : blocks) {
    for (const uintptr_t inside : {start, start + random() % size, start + size - 1}) {
      ASSERT_EQ(blockAround(inside).value_or(Block()).start, start);
    }
    EXPECT_EQ(blockAround(start + size).has_value(), blocks.contains(start + size));
    EXPECT_EQ(blockAt(start)->size, size);
    EXPECT_FALSE(blockAt(start + 8));
  }
}

[[gnu::noinline]] const Stack* capture() { return captureStack(); }

TEST(Stacks, AreEqualOnlyForTheSamePath) {
  std::vector<const Stack*> stacks;
  for (int turn = 0; turn < 2; ++turn) {
    stacks.push_back(capture());
    stacks.push_back(capture());
  }
  EXPECT_NE(stacks[0], stacks[1]);
  EXPECT_EQ(stacks[0], stacks[2]);
  EXPECT_EQ(stacks[1], stacks[3]);
}

TEST(Symbols, NameElementTypes) {
  EXPECT_EQ(spell(parseElementType("std::array<std::array<double, 2ul>, 3ul>")), "float64");
  EXPECT_EQ(parseElementType("std::vector<int, std::allocator<int> >").kind, Scalar::Object);
  EXPECT_EQ(parseElementType("std::vector<int>::iterator").kind, Scalar::Unknown);
  EXPECT_EQ(spell(parseElementType("cv::Vec<unsigned char, 3>")), "uint8");
}

TEST(ContainerTypes, ComeFromAVectorsOwnFunctions) {
  const std::string doubles = "std::vector<double, std::allocator<double> >";
  EXPECT_EQ(spell(typeInAllocatingFunction("double& " + doubles + "::emplace_back<double>(double&&)")), "float64");
  EXPECT_EQ(typeInAllocatingFunction(doubles + " load<int>(int)").kind, Scalar::Unknown);
  EXPECT_EQ(typeInAllocatingFunction("fill(" + doubles + "&)").kind, Scalar::Unknown);
  const std::string merged = "std::__new_allocator<long>::allocate(unsigned long)\n",
                    reserve = doubles + "::reserve()\n";
  EXPECT_EQ(spell(typeInInlinedFunctions(merged + reserve + "main\n")), "float64");
  EXPECT_EQ(typeInInlinedFunctions(merged + "Source::next()\n" + reserve).kind, Scalar::Unknown);
}

TEST(Options, AreReadBackAsWritten) {
  Options options, again;
  EXPECT_EQ(parseOptions(" halt_on_error=true,exitcode=9 log_path='/a \"b\":c'", options), "");
  EXPECT_EQ(parseOptions(spell(options), again), "");
  EXPECT_TRUE(again.haltOnError);
  EXPECT_EQ(again.exitCode, 9);
  EXPECT_EQ(again.logPath, "/a \"b\":c");
  for (const char* wrong : {"exitcode=0", "exitcode=1x", "halt_on_error", "halt_on_error=2", "log_path='a", "x=1"}) {
    EXPECT_NE(parseOptions(wrong, options), "") << wrong;
  }
}

/// What the allocator's hooks do.
void* allocate(size_t size) {
  void* block = std::calloc(1, size);
  recordBlock(block, size, Allocator::Malloc, nullptr);
  return block;
}

void deallocate(void* block) { std::free(release({block, Allocator::Malloc, std::free})); }

TEST(Borrows, SixteenThreadsBorrowAndFree) {
  const uint64_t before = counters().borrows;
  void* shared = allocate(64);
  std::vector<std::thread> threads(16);
  for (std::thread& thread : threads) {
    thread = std::thread([&] {
      for (int turn = 0; turn < 200; ++turn) {
        float local[16] = {};
        void* own = allocate(64 + turn);
        void* memory = std::array<void*, 3>{own, shared, local}[turn % 3];
        void* handle = allocate(64);
        auto* slot = static_cast<void**>(handle);
        *slot = memory;
        describeBlock(packed(kFloat, {16}, own));
        borrow({.view = packed(kFloat, {16}, memory), .handle = handle, .slot = slot});
        borrow({.view = packed(kFloat, {16}, own)});
        checkUse(handle);
        deallocate(own);
        EXPECT_EQ(*slot != memory, memory == own);
        deallocate(handle);
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(counters().borrows - before, 16U * 200 * 2);
  EXPECT_EQ(counters().reports, 0U);
}

}  // namespace
}  // namespace tensorsan
