// Loops and paddings that stay within their memory, and loops that reach every element.
// run: never
#include <torch/torch.h>

#include <algorithm>
#include <opencv2/core.hpp>
#include <vector>
using torch::Tensor;

void sink(const Tensor&);
bool coin();

void upperTriangle() {
  const Tensor mask = torch::zeros({16, 16});
  // proved: dtype, size, lifetime
  float* cells = mask.data_ptr<float>();
  for (int row = 0; row < 16; ++row) {
    for (int col = row + 1; col < 16; ++col) cells[row * 16 + col] = 1;
  }
}

void framesStopAtTheEnd() {
  const Tensor audio = torch::zeros({16000});
  // proved: dtype, size, lifetime
  float* samples = audio.data_ptr<float>();
  for (int frame = 0; frame < 100; ++frame) {
    for (int tap = 0; tap < 400; ++tap) {
      const int index = frame * 160 + tap;
      if (index >= 16000) break;
      samples[index] = 1;
    }
  }
}

void evenIndicesTouchTheirNeighbour() {
  const Tensor pairs = torch::zeros({100});
  // proved: dtype, lifetime
  float* values = pairs.data_ptr<float>();
  for (int i = 0; i < 100; ++i) {
    if (i % 2 == 0) values[i + 1] = 1;
  }
}

bool isInside(int index);

void neighbourGuardedByUnseenCode() {
  const Tensor line = torch::zeros({10});
  // proved: dtype, lifetime
  float* values = line.data_ptr<float>();
  for (int i = 0; i < 10; ++i) {
    if (isInside(i + 1)) values[i + 1] = 1;
  }
}

void ringHeadWrapsAround() {
  const Tensor ring = torch::zeros({16});
  // proved: dtype, lifetime
  float* slots = ring.data_ptr<float>();
  int head = 0;
  for (int i = 0; i < 100; ++i) {
    slots[head] = 1;
    if (++head == 16) head = 0;
  }
}

void oneClassSkipped() {
  const Tensor scores = torch::zeros({79});
  // proved: dtype, lifetime
  float* kept = scores.data_ptr<float>();
  int count = 0;
  for (int label = 0; label < 80; ++label) {
    if (label == 12) continue;
    kept[count++] = 1;
  }
}

void stopsWhenFull() {
  const Tensor best = torch::zeros({10});
  // proved: dtype, lifetime
  float* kept = best.data_ptr<float>();
  int count = 0;
  for (int i = 0; i < 1000; ++i) {
    kept[count++] = 1;
    if (count == 10) break;
  }
}

void borderSkippedWhenZero(int rows, int cols, int border) {
  cv::Mat image(rows, cols, CV_32FC3);
  if (border > 0) cv::copyMakeBorder(image, image, 0, border, 0, 0, cv::BORDER_CONSTANT);
  sink(torch::from_blob(image.data, {rows + border, cols, 3}));
}

void paddedToAMultiple(std::vector<float> samples, int64_t block) {
  const int64_t count = samples.size();
  const int64_t padding = (block - count % block) % block;
  if (count % block != 0) samples.resize(count + padding);
  // proved: dtype
  sink(torch::from_blob(samples.data(), {count + padding}));
}

void paddedToAMinimum(std::vector<float> samples, int64_t minimum) {
  const int64_t count = samples.size();
  const int64_t padding = std::max<int64_t>(0, minimum - count);
  if (count < minimum) samples.resize(minimum);
  // proved: dtype
  sink(torch::from_blob(samples.data(), {count + padding}));
}

void sizedUnlessEmpty(int rows, int cols) {
  std::vector<float> values;
  if (rows * cols > 0) values.resize(rows * cols);
  // proved: dtype
  sink(torch::from_blob(values.data(), {rows, cols}));
}

void everyListedBufferResized() {
  std::vector<float> ids, mask, types;
  while (coin()) {
    for (auto* buffer : {&ids, &mask, &types}) buffer->resize(8);
    // proved: dtype, size
    sink(torch::from_blob(types.data(), {8}));
  }
}

float everyListedTensorConverted() {
  Tensor a = torch::ones({4}, torch::kHalf), b = a * 2, c = a * 3, d = a * 4, e = a * 5, f = a * 6;
  for (Tensor* tensor : {&a, &b, &c, &d, &e, &f}) *tensor = tensor->to(torch::kFloat);
  // proved: dtype, size, lifetime
  return *f.data_ptr<float>();
}

void everyPlaneConverted() {
  std::vector<cv::Mat> planes(6, cv::Mat(8, 8, CV_8U));
  for (cv::Mat& plane : planes) plane.convertTo(plane, CV_32F);
  sink(torch::from_blob(planes[5].data, {8, 8}, torch::kFloat));
}

void rewrappedWhenFlagged() {
  std::vector<float> values(8);
  // proved: dtype, size
  Tensor view = torch::from_blob(values.data(), {8});
  bool isStale = false;
  while (coin()) {
    if (isStale) view = torch::from_blob(values.data(), {8});
    isStale = false;
    sink(view);
    if (coin()) {
      values = std::vector<float>(8);
      isStale = true;
    }
  }
}
