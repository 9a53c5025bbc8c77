#include "runtime/compare/closeness.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <set>

namespace tensorsan::compare {
namespace {

using arrays::Array;

constexpr std::size_t surveySize = 1 << 14;

bool isFloat(const Array& array) { return array.type.kind == arrays::ElementType::Float; }

/// The width of the narrowest range that holds a quarter of the values. Of normal data, it is about the median
/// magnitude.
double spreadOf(const std::set<double>& distinct) {
  const std::vector<double> values(distinct.begin(), distinct.end());
  const std::size_t steps = (values.size() - 1) / 4;
  double spread = INFINITY;
  for (std::size_t first = 0; first + steps < values.size(); ++first)
    spread = std::min(spread, values[first + steps] - values[first]);
  return spread;
}

/// The median, unless a mask such as -1e9 covers most of the array. Masked values are huge but lie close together,
/// so a magnitude above 1 counts only as far as the values also spread.
double typicalMagnitude(const Array& array) {
  std::vector<double> magnitudes;
  std::set<double> distinct;
  for (const std::size_t index : samplePositions(array.size(), surveySize)) {
    if (!std::isnormal(array[index])) continue;
    magnitudes.push_back(std::abs(array[index]));
    distinct.insert(array[index]);
  }
  if (magnitudes.empty()) return 0;
  const auto middle = magnitudes.begin() + (std::ssize(magnitudes) - 1) / 2;
  std::ranges::nth_element(magnitudes, middle);
  return std::min(*middle, std::max(1.0, spreadOf(distinct)));
}

/// Of the values below `limit` in magnitude.
double deviationBelow(const Array& array, double limit) {
  const arrays::Statistics all = arrays::statistics(array);
  if (-limit < all.minimum && all.maximum < limit) return all.deviation;
  std::vector<double> values;
  for (const std::size_t index : samplePositions(array.size(), surveySize)) {
    if (std::abs(array[index]) < limit) values.push_back(array[index]);
  }
  const arrays::ElementType type{arrays::ElementType::Float, sizeof(double)};
  return arrays::statistics(arrays::gather(type, {values.size()}, {sizeof(double)}, values.data())).deviation;
}

/// The step of values that were once bytes, or that are whole numbers; 0 for others.
double levelOf(const std::set<double>& values) {
  constexpr double fewestLevels = 32, mostLevels = 256;
  if (values.size() < 2) return 0;
  const double range = *values.rbegin() - *values.begin();
  double step = range;
  for (auto value = values.begin(); std::next(value) != values.end(); ++value)
    step = std::min(step, *std::next(value) - *value);
  const auto isOnGrid = [&](double value) {
    return std::abs(std::remainder(value - *values.begin(), step)) < step / 50;
  };
  const bool isGrid = range >= fewestLevels * step && (step == 1 || range <= mostLevels * step);
  return isGrid && std::ranges::all_of(values, isOnGrid) ? step : 0;
}

std::vector<double> levelsOf(const Array& array) {
  const Axes axes(array.shape);
  std::vector<std::set<double>> values(axes.channels);
  for (const std::size_t index : samplePositions(array.size(), surveySize)) {
    if (std::isfinite(array[index])) values[axes.channelOf(index)].insert(array[index]);
  }
  std::vector<double> levels(values.size());
  std::ranges::transform(values, levels.begin(), levelOf);
  return levels;
}

}  // namespace

std::vector<std::size_t> samplePositions(std::size_t size, std::size_t count) {
  std::vector<std::size_t> positions(std::min(size, count));
  std::mt19937_64 random(size);
  for (std::size_t index = 0; index < positions.size(); ++index)
    positions[index] = size <= count ? index : random() % size;
  return positions;
}

Ruler::Ruler(const Array& expected, const Array& actual, Tolerance tolerance)
    : expected_(expected),
      axes_(expected.shape),
      relative_(tolerance.relative),
      typical_(typicalMagnitude(expected)),
      // A value whose own tolerance exceeds the typical one is a mask, beside which any error would look small.
      deviation_(deviationBelow(expected, std::max(1.0, typical_) / Tolerance().relative)),
      levels_(axes_.channels) {
  absolute_ = tolerance.absolute.value_or(1e-6 * typical_);
  if (!isFloat(expected) && !isFloat(actual)) {
    // Labels and token numbers are right or wrong. Only pixels can be one level off.
    relative_ = typical_ = 0;
    absolute_ = tolerance.absolute.value_or(1e-6);
    if (!axes_.find('H') || expected.type.size > 2) return;
  }
  levels_ = levelsOf(expected);
  // Either side may be the one that was rounded to pixels.
  const std::vector<double> actualLevels = levelsOf(actual);
  for (std::size_t channel = 0; channel < levels_.size() && actual.shape == expected.shape; ++channel) {
    if (levels_[channel] == 0 && isSmall(actualLevels[channel], 0.1)) levels_[channel] = actualLevels[channel];
  }
}

Closeness Ruler::measure(std::size_t index, double actual) const {
  const double expected = expected_[index];
  if (expected == actual || (std::isnan(expected) && std::isnan(actual))) return Closeness::Match;
  const double error = std::abs(expected - actual);
  if (!std::isfinite(error)) return Closeness::Different;
  if (error <= absolute_ + relative_ * std::abs(expected)) return Closeness::Match;
  // A sum's error follows the size of its terms, not of its result.
  const double magnitude = typical_ == 0 ? 0 : std::abs(expected) + typical_;
  if (error <= 0x1p-14 * magnitude) return Closeness::Float32Rounding;
  if (error <= 0x1p-10 * magnitude) return Closeness::Float16Rounding;
  if (error <= 0x1p-7 * magnitude) return Closeness::BFloat16Rounding;
  return error <= 1.01 * levels_[axes_.channelOf(index)] ? Closeness::OneLevel : Closeness::Different;
}

std::string describe(Closeness closeness) {
  if (closeness == Closeness::OneLevel) return "rounding: values are at most one integer or pixel level apart";
  const char* type = closeness == Closeness::Float32Rounding   ? "float32"
                     : closeness == Closeness::Float16Rounding ? "float16"
                                                               : "bfloat16";
  return std::string("rounding: errors are of the size that ") + type + " arithmetic leaves";
}

}  // namespace tensorsan::compare
