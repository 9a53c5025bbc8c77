// Views that respect what the standard containers free, move and hold.
// run: never
#include <torch/torch.h>

#include <algorithm>
#include <array>
#include <deque>
#include <iterator>
#include <list>
#include <map>
#include <queue>
#include <stack>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>
using torch::Tensor;

void sink(const Tensor&);

void reserveWithinCapacity() {
  std::vector<float> values(4);
  // proved: size, layout
  const Tensor view = torch::from_blob(values.data(), {4});
  values.reserve(4);
  sink(view);
}

void resizedDownUnderView() {
  std::vector<float> values(8);
  // proved: size, layout
  const Tensor view = torch::from_blob(values.data(), {4});
  values.resize(4);
  sink(view);
}

void assignedAsManyElements() {
  std::vector<float> values(4);
  // proved: size, layout
  const Tensor view = torch::from_blob(values.data(), {4});
  values.assign(4, 1.0f);
  sink(view);
}

void copyAssignedFromEqualVector() {
  std::vector<float> values(4);
  const std::vector<float> other(4);
  // proved: size, layout
  const Tensor view = torch::from_blob(values.data(), {4});
  values = other;
  sink(view);
}

void insertWithinCapacity() {
  std::vector<float> values(4);
  values.reserve(8);
  // proved: size, layout
  const Tensor view = torch::from_blob(values.data(), {4});
  values.insert(values.begin(), 1.0f);
  sink(view);
}

void insertedRangeCounted() {
  std::vector<float> values(4);
  const std::vector<float> tail(3);
  values.insert(values.end(), tail.begin(), tail.end());
  // proved: size, layout
  sink(torch::from_blob(values.data(), {7}));
}

void viewBesidePoppedRow() {
  std::vector<std::vector<float>> rows(2, std::vector<float>(4));
  // proved: size, layout
  const Tensor view = torch::from_blob(rows.front().data(), {4});
  rows.pop_back();
  sink(view);
}

void viewBesideErasedRow() {
  std::vector<std::vector<float>> rows(3, std::vector<float>(4));
  // proved: size, layout
  const Tensor view = torch::from_blob(rows[2].data(), {4});
  rows.erase(rows.begin() + 1);
  sink(view);
}

void viewBesideTruncatedRow() {
  std::vector<std::vector<float>> rows(3, std::vector<float>(4));
  // proved: size, layout
  const Tensor view = torch::from_blob(rows[1].data(), {4});
  rows.resize(2);
  sink(view);
}

void copyOfRowsCleared() {
  std::vector<std::vector<float>> rows(2, std::vector<float>(4));
  auto cleared = rows;
  // proved: size, layout
  const Tensor view = torch::from_blob(rows[0].data(), {4});
  cleared.clear();
  sink(view);
}

void heapRowsStayAsVectorGrows() {
  std::vector<std::vector<float>> rows(1, std::vector<float>(4));
  // proved: size, layout
  const Tensor view = torch::from_blob(rows[0].data(), {4});
  rows.emplace_back();
  sink(view);
}

void dequeKeepsItsElements() {
  std::deque<std::array<float, 4>> rows(1);
  // proved: size, layout
  const Tensor view = torch::from_blob(rows.front().data(), {4});
  rows.emplace_back();
  sink(view);
}

void dequeDropsAnotherRow() {
  std::deque<std::vector<float>> rows(2, std::vector<float>(4));
  // proved: size, layout
  const Tensor view = torch::from_blob(rows.back().data(), {4});
  rows.pop_front();
  sink(view);
}

void listDropsAnotherRow() {
  std::list<std::vector<float>> rows(2, std::vector<float>(4));
  // proved: size, layout
  const Tensor view = torch::from_blob(rows.front().data(), {4});
  rows.pop_back();
  sink(view);
}

void queuePoppedAfterUse() {
  std::queue<std::vector<float>> frames;
  frames.emplace(4);
  // proved: size, layout
  const Tensor view = torch::from_blob(frames.front().data(), {4});
  sink(view);
  frames.pop();
}

void swappedIntoLivingVector() {
  std::vector<float> first(4);
  std::vector<float> second(4);
  // proved: size, layout
  const Tensor view = torch::from_blob(first.data(), {4});
  std::swap(first, second);
  first = std::vector<float>();
  sink(view);
}

void mapErasesAnotherKey() {
  std::map<std::string, std::vector<float>> features;
  features["left"].resize(4);
  features["right"].resize(4);
  // proved: size, layout
  const Tensor view = torch::from_blob(features.at("left").data(), {4});
  features.erase("right");
  sink(view);
}

void hashMapErasesAnotherPosition() {
  std::unordered_map<int, std::vector<float>> features;
  features.emplace(1, std::vector<float>(4));
  features.emplace(2, std::vector<float>(4));
  // proved: size, layout
  const Tensor view = torch::from_blob(features.find(1)->second.data(), {4});
  features.erase(features.find(2));
  sink(view);
}

void mapExtendedUnderView() {
  std::map<int, std::vector<float>> features;
  features[1].resize(4);
  // proved: size, layout
  const Tensor view = torch::from_blob(features[1].data(), {4});
  features[2].resize(4);
  sink(view);
}

void tryEmplaceKeepsTheEntry() {
  std::map<int, std::vector<float>> features;
  features[1].resize(4);
  // proved: size, layout
  const Tensor view = torch::from_blob(features[1].data(), {4});
  features.try_emplace(1, std::vector<float>(8));
  sink(view);
}

void mapLiteralReadAtLongEntry() {
  std::map<std::string, std::vector<float>> table{{"short", std::vector<float>(2)}, {"long", std::vector<float>(8)}};
  // proved: size, layout
  sink(torch::from_blob(table["long"].data(), {8}));
}

void concatenatedKeyNamesLongEntry() {
  std::map<std::string, std::vector<float>> table;
  table["layer1"].resize(2);
  table["layer2"].resize(8);
  const std::string prefix = "layer";
  // proved: size, layout
  sink(torch::from_blob(table[prefix + "2"].data(), {8}));
}

void reverseIteratorAtRemainingRow() {
  std::vector<std::vector<float>> rows(2, std::vector<float>(4));
  auto row = rows.rbegin();
  ++row;
  // proved: size, layout
  const Tensor view = torch::from_blob(row->data(), {4});
  rows.pop_back();
  sink(view);
}

void reverseLoopReachesOnlyLongRows() {
  std::vector<std::vector<float>> rows;
  rows.emplace_back(2);
  rows.emplace_back(8);
  for (auto row = rows.rbegin(); row != rows.rend() - 1; ++row) {
    // proved: size, layout
    sink(torch::from_blob(row->data(), {8}));
  }
}

void iteratorAdvancedToHalf() {
  std::vector<float> values(8);
  auto position = values.begin();
  position += 4;
  // proved: size, layout
  sink(torch::from_blob(&*position, {4}));
}

void freeFunctionsMeasureTheSameRange() {
  std::array<float, 4> small{};
  const std::vector<float> large(8);
  // proved: size, layout
  sink(torch::from_blob(std::data(small), {static_cast<int64_t>(std::size(small))}));
}

void smallerOfTwoSizes() {
  std::vector<float> values(4);
  // proved: size, layout
  sink(torch::from_blob(values.data(), {std::min<int64_t>(values.size(), 16)}));
}

Tensor copyOfLocalString() {
  std::string bytes(64, 'x');
  // proved: size, layout, lifetime
  return torch::from_blob(bytes.data(), {64}, torch::kByte).clone();
}

void fillUpToTheEnd() {
  const Tensor values = torch::empty({8});
  // proved: size, layout, lifetime
  std::fill_n(values.data_ptr<float>(), 8, 0.0f);
}

float maximumOfPackedColumn() {
  const Tensor column = torch::ones({4, 6}).select(1, 0).contiguous();
  // proved: size, layout, lifetime
  const float* first = column.data_ptr<float>();
  return *std::max_element(first, first + 4);
}

void stackPoppedUnderBottom() {
  std::stack<std::vector<float>> buffers;
  buffers.emplace(4);
  // proved: size, layout
  const Tensor view = torch::from_blob(buffers.top().data(), {4});
  buffers.push(std::vector<float>(4));
  buffers.pop();
  sink(view);
}

void copyPushedToFrontOutlivesBuffer() {
  std::deque<Tensor> recent;
  {
    std::vector<float> values(4);
    // proved: size, layout, lifetime
    recent.push_front(torch::from_blob(values.data(), {4}).clone());
  }
  sink(recent.front());
}

void frontPoppedAfterPrepending() {
  std::deque<std::vector<float>> buffers;
  buffers.emplace_back(4);
  // proved: size, layout
  const Tensor view = torch::from_blob(buffers.back().data(), {4});
  buffers.emplace_front(4);
  buffers.pop_front();
  sink(view);
}

void emplacedIntoRoomyVector() {
  std::vector<float> values(4);
  values.reserve(8);
  // proved: size, layout
  const Tensor view = torch::from_blob(values.data(), {4});
  values.emplace(values.end(), 1.0f);
  sink(view);
}

void backInsertedIntoRoomyVector() {
  std::vector<float> values(4);
  values.reserve(16);
  // proved: size, layout
  const Tensor view = torch::from_blob(values.data(), {4});
  const std::vector<float> more(9);
  std::copy(more.begin(), more.end(), std::back_inserter(values));
  sink(view);
}

void backInsertedValuesWrappedToTheirEnd() {
  const std::vector<float> more(9);
  std::vector<float> values;
  std::copy_n(more.begin(), 6, std::back_inserter(values));
  // proved: size, layout
  sink(torch::from_blob(values.data(), {6}));
}

void secondPushAfterFillingUnderView() {
  std::vector<float> values(100);
  values.push_back(1);
  // proved: size, layout
  const Tensor view = torch::from_blob(values.data(), {4});
  values.push_back(1);
  sink(view);
}

void spareRoomOfGrowthLeftOut() {
  std::vector<float> values(100);
  values.push_back(1);
  // proved: size, layout
  sink(torch::from_blob(values.data(), {101}));
}

void exchangedBufferKept() {
  std::vector<float> values(4);
  // proved: size, layout
  const Tensor view = torch::from_blob(values.data(), {4});
  const std::vector<float> old = std::exchange(values, std::vector<float>());
  sink(view);
}

Tensor callersTextWrappedThroughStringView(const std::string& text) {
  const std::string_view letters = text;
  // proved: layout, lifetime
  return torch::from_blob(const_cast<char*>(letters.data()), {4}, torch::kByte).clone();
}

Tensor smallVectorCopied() {
  c10::SmallVector<float, 4> values(4);
  // proved: size, layout, lifetime
  return torch::from_blob(values.data(), {4}).clone();
}

void smallVectorWrappedToItsEnd() {
  c10::SmallVector<float, 4> values(4);
  // proved: size, layout
  sink(torch::from_blob(values.data(), {4}));
}
