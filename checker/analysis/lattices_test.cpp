// The laws of each lattice, on every triple of a small set of its elements.
#include "checker/analysis/lattices.h"

#include <gtest/gtest.h>

namespace tensor_tidy {
namespace {

constexpr auto kReason = static_cast<ReasonId>(7);
/// The laws hold up to which reason is named, so there is only one.
constexpr auto kMerge = kReason;

template <typename T, typename Join>
void expectLaws(const std::vector<T>& elements, Join joined) {
  for (const T& a : elements) {
    EXPECT_TRUE(joined(a, a) == a) << "idempotent";
    for (const T& b : elements) {
      const T both = joined(a, b);
      EXPECT_TRUE(both == joined(b, a)) << "commutative";
      EXPECT_TRUE(joined(a, both) == both) << "an upper bound";
      for (const T& c : elements) EXPECT_TRUE(joined(both, c) == joined(a, joined(b, c))) << "associative";
    }
  }
}

constexpr auto kJoin = [](const auto& a, const auto& b) { return join(a, b); };
constexpr auto kJoinAtMerge = [](const auto& a, const auto& b) { return join(a, b, kMerge); };

template <typename T>
std::string dumped(const T& element) {
  std::string text;
  llvm::raw_string_ostream out(text);
  element.dump(out);
  return text;
}

TEST(Lattices, Flat) {
  expectLaws<Flat<int>>({{}, 1, 2, Flat<int>::several()}, kJoin);
  EXPECT_TRUE(join(Flat<int>(1), Flat<int>(2)).isSeveral());
}

TEST(Lattices, Liveness) {
  const Liveness freed{Death{Death::Cause::Freed, 3}};
  expectLaws<Liveness>({{}, freed, {Death{Death::Cause::ScopeEnd, 5}}, {{}, kReason}}, kJoinAtMerge);
  EXPECT_EQ(dumped(join(Liveness{}, freed, kMerge)), "alive or dead");
}

TEST(Lattices, Owners) {
  expectLaws<Owners>({{0}, {1}, {2}, {0, kReason}, {1, kReason}, {2, kReason}}, kJoinAtMerge);
  EXPECT_EQ(dumped(join(Owners{1}, Owners{2}, kMerge)), "owners 1 or more");
}

TEST(Lattices, Extent) {
  expectLaws<Extent>({{}, {Poly(4)}, {Poly(8)}, {Poly(4), true}, {{}, true}}, kJoin);
  EXPECT_EQ(dumped(join(Extent{Poly(4)}, Extent{Poly(8)})), "bytes unknown");
}

TEST(Lattices, Writes) {
  expectLaws<Writes>({{}, {1, 0, 0}, {1, 1, 1}, {3, 1, 2}, {2, 2, 0}}, kJoin);
  EXPECT_EQ(dumped(join(Writes{3, 1, 2}, Writes{2, 2, 0})), "writes 3/2/0");
}

TEST(Lattices, Order) {
  const Shared<Source> copied(Source{});
  expectLaws<Order>({{}, {copied}, {{}, true}, {copied, false, true}, {{}, true, true}}, kJoin);
  EXPECT_EQ(dumped(join(Order{copied}, Order{})), "order own");
}

TEST(Lattices, Reasons) { expectLaws<ReasonId>({ReasonId::None, ReasonId::Outside, kReason}, kJoin); }

}  // namespace
}  // namespace tensor_tidy
