// Views whose rows begin where the memory's do, and outputs that fill the memory wrapped for them.
// run: never
#include <torch/torch.h>

#include <array>
#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>
#include <vector>
using torch::Tensor;

void sink(const Tensor&);

struct PaddedPoint {
  float x, y, z, padding;
};

double rowStepInBytes() {
  const Tensor table = torch::ones({4, 5});
  // proved: dtype, layout
  const cv::Mat header(4, 5, CV_32F, table.data_ptr(), table.stride(0) * sizeof(float));
  return cv::sum(header)[0];
}

void strideInElements(const cv::Mat& image) {
  if (image.type() != CV_32FC3) return;
  const int64_t stride = image.step1();
  sink(torch::from_blob(image.data, {image.rows, image.cols, 3}, {stride, 3, 1}, torch::kFloat));
}

void paddedPointsWrappedAsWholes() {
  std::vector<PaddedPoint> points(8);
  // proved: dtype, layout
  sink(torch::from_blob(points.data(), {8, 4}).slice(1, 0, 3));
}

void paddedPointsWrappedWithStrides() {
  std::vector<PaddedPoint> points(8);
  // proved: dtype
  sink(torch::from_blob(points.data(), {8, 2}, {4, 1}));
}

void pointsWrappedByPoint(int count) {
  std::vector<cv::Point3f> points(count);
  // proved: dtype, layout
  sink(torch::from_blob(points.data(), {count, 3}).t());
}

void fixedTableWrappedInAnotherShape() {
  constexpr int count = 4;
  std::vector<std::array<float, 3>> rows(count);
  // proved: dtype
  sink(torch::from_blob(rows.data(), {3, count}));
}

void bytesConvertedIntoWrappedFloats() {
  const Tensor input = torch::zeros({4, 5});
  // proved: dtype, layout
  cv::Mat header(4, 5, CV_32F, input.data_ptr());
  const cv::Mat image = cv::Mat::ones(4, 5, CV_8U);
  image.convertTo(header, CV_32F);
  sink(input);
}

void resizedIntoWrappedMemoryWithSidesInOrder() {
  const Tensor input = torch::zeros({4, 5});
  // proved: dtype, layout
  cv::Mat header(4, 5, CV_32F, input.data_ptr());
  cv::resize(cv::Mat(8, 8, CV_32F, 1.0), header, cv::Size(5, 4));
  sink(input);
}

void floatsSplitIntoWrappedPlanes() {
  std::vector<float> input(2 * 4 * 5);
  std::vector<cv::Mat> planes;
  // proved: dtype, layout
  planes.emplace_back(4, 5, CV_32F, input.data());
  // proved: dtype, layout
  planes.emplace_back(4, 5, CV_32F, input.data() + 20);
  cv::split(cv::Mat(4, 5, CV_32FC2, 1.0), planes);
  // proved: dtype
  sink(torch::from_blob(input.data(), {2, 4, 5}));
}

void headerReusedAsOutputAfterBeingRead() {
  const Tensor scores = torch::zeros({4, 5});
  // proved: dtype, layout
  cv::Mat header(4, 5, CV_32F, scores.data_ptr());
  cv::Mat bytes = cv::Mat::ones(4, 5, CV_8U);
  header.convertTo(bytes, CV_8U);
  bytes.copyTo(header);
  sink(scores);
}
