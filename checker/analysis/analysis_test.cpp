// Seeded properties of the analysis's arithmetic, checked against plain integers.
#include <gtest/gtest.h>

#include <map>
#include <numeric>
#include <random>

#include "checker/analysis/constraints.h"
#include "checker/analysis/geometry.h"
#include "checker/analysis/state.h"

namespace tensor_tidy {
namespace {

constexpr int kRounds = 500;

class Property : public testing::Test {
 protected:
  Property() {
    for (Key key = 0; key < 3; ++key) variables.push_back(symbols.get(key));
  }

  std::int64_t pick(std::int64_t low, std::int64_t high) { return std::uniform_int_distribution(low, high)(random); }

  Poly anyPoly() {
    Poly sum = pick(-4, 4);
    for (std::int64_t terms = pick(0, 2); terms > 0; --terms) {
      sum = sum + variables[pick(0, 2)] * (pick(0, 3) == 0 ? variables[pick(0, 2)] : 1) * pick(-2, 2);
    }
    return sum;
  }

  void pickValues() { values = {pick(-3, 3), pick(-3, 3), pick(-3, 3)}; }

  std::int64_t valueOf(const Poly& poly) {
    return poly.substitute([&](Symbol symbol) { return &values.at(static_cast<std::size_t>(symbol)); })
        .constant()
        .value();
  }

  /// A comparison, and whether it holds for the picked values.
  std::pair<Poly, bool> anyComparison() {
    const Poly subject = anyPoly();
    if (pick(0, 1) == 0) return {symbols.comparison(Relation::IsZero, subject), valueOf(subject) == 0};
    return {symbols.comparison(Relation::IsNonNegative, subject), valueOf(subject) >= 0};
  }

  Constraints trueConstraints() {
    Constraints constraints;
    for (int count = 0; count < 6; ++count) {
      const auto [comparison, holds] = anyComparison();
      EXPECT_TRUE(constraints.assume(symbols, comparison, holds)) << "a possible path was ruled out";
    }
    return constraints;
  }

  void expectOnlyTruths(const Constraints& constraints) {
    for (int count = 0; count < 10; ++count) {
      const auto [comparison, holds] = anyComparison();
      EXPECT_NE(constraints.truthOf(symbols, comparison), std::optional(!holds));
    }
  }

  std::mt19937 random{20270102};  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  Symbols symbols;
  std::vector<Poly> variables;
  std::vector<Poly> values;
};

std::vector<std::int64_t> offsetsOf(const Shape& shape, const Shape& strides) {
  std::vector<std::int64_t> offsets{0};
  for (std::size_t dim = 0; dim < shape.size(); ++dim) {
    std::vector<std::int64_t> longer;
    for (const std::int64_t start : offsets) {
      for (std::int64_t index = 0; index < shape[dim].constantTerm(); ++index) {
        longer.push_back(start + index * strides[dim].constantTerm());
      }
    }
    offsets = longer;
  }
  return offsets;
}

TEST_F(Property, PolynomialsComputeAsIntegersDo) {
  for (int round = 0; round < kRounds; ++round) {
    pickValues();
    const Poly a = anyPoly();
    const Poly b = anyPoly();
    EXPECT_EQ(valueOf(a * b - a + b), valueOf(a) * valueOf(b) - valueOf(a) + valueOf(b));
    EXPECT_EQ(a * b, b * a);
    if (const std::optional<Poly> quotient = a.dividedBy(b)) EXPECT_EQ(*quotient * b, a);
  }
}

TEST_F(Property, ConstraintsConcludeNothingFalse) {
  for (int round = 0; round < kRounds; ++round) {
    pickValues();
    expectOnlyTruths(trueConstraints());
  }
}

TEST_F(Property, ConstraintsRememberWhatWasAssumed) {
  for (int round = 0; round < kRounds; ++round) {
    pickValues();
    Constraints constraints;
    const auto [comparison, holds] = anyComparison();
    ASSERT_TRUE(constraints.assume(symbols, comparison, holds));
    EXPECT_FALSE(constraints.assume(symbols, comparison, !holds));
  }
}

TEST_F(Property, MergedConstraintsHoldOnBothPaths) {
  for (int round = 0; round < kRounds; ++round) {
    pickValues();
    const std::vector<Poly> first = values;
    Constraints merged = trueConstraints();
    pickValues();
    merged.intersect(symbols, trueConstraints());
    expectOnlyTruths(merged);
    values = first;
    expectOnlyTruths(merged);
  }
}

TEST_F(Property, GeometryAgreesWithEnumeratingTheElements) {
  for (int round = 0; round < kRounds; ++round) {
    View view;
    view.shape = Shape{pick(1, 3), pick(1, 3), pick(1, 3)};
    std::vector<std::size_t> order{0, 1, 2};
    std::shuffle(order.begin(), order.end(), random);
    Shape padded = *view.shape;
    padded[order[2]] = padded[order[2]] + pick(0, 1);
    view.strides = stridesInOrder(padded, order);

    const std::vector<std::int64_t> offsets = offsetsOf(*view.shape, view.strides);
    std::vector<std::int64_t> packed(offsets.size());
    std::iota(packed.begin(), packed.end(), 0);
    EXPECT_EQ(isContiguous(view), offsets == packed);
    EXPECT_EQ(elementsSpanned(view), Poly(std::ranges::max(offsets) + 1));
    const Shape merged{(*view.shape)[0], (*view.shape)[1] * (*view.shape)[2]};
    if (const std::optional<Shape> strides = stridesForReshape(view, merged))
      EXPECT_EQ(offsetsOf(merged, *strides), offsets);
  }
}

TEST_F(Property, ForkedCellsDifferOnlyWhereEdited) {
  Cells original;
  bool isNew = false;
  for (int count = 0; count < kRounds; ++count)
    original.edit(static_cast<PlaceId>(pick(1, 100'000)), isNew).owners.count = 1;
  Cells fork = original;
  std::map<PlaceId, int> before;
  for (int count = 0; count < 50; ++count) {
    const auto place = static_cast<PlaceId>(pick(1, 100'000));
    before.try_emplace(place, original.find(place) ? 1 : 0);
    fork.edit(place, isNew).owners.count = 2;
  }
  std::map<PlaceId, int> differing;
  Cells::forEachDifference(original, fork, [&](PlaceId place) {
    differing[place] = original.find(place) ? original.find(place)->owners.count : 0;
  });
  EXPECT_EQ(differing, before);
}

}  // namespace
}  // namespace tensor_tidy
