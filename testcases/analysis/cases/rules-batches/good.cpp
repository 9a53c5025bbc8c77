// The same buffers, read in the order that they have.
// run: never
#include <torch/script.h>
#include <torch/torch.h>

#include <algorithm>
#include <cstring>
#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <string>
#include <vector>
using torch::Tensor;

void sink(const Tensor&);

void parameterGivenAnotherShape(const cv::Mat& image) {
  const Tensor pixels = torch::from_blob(image.data, {image.rows, image.cols, 3}, torch::kByte);
  sink(pixels.permute({2, 0, 1}));
}

void imagesAppendedToABatch(const std::vector<std::string>& paths) {
  std::vector<float> batch;
  for (const std::string& path : paths) {
    cv::Mat image = cv::imread(path);
    cv::resize(image, image, {8, 8});
    image.convertTo(image, CV_32F);
    batch.insert(batch.end(), image.ptr<float>(), image.ptr<float>() + 192);
  }
  const auto count = static_cast<int64_t>(paths.size());
  // proved: dtype
  sink(torch::from_blob(batch.data(), {count, 8, 8, 3}));
}

void imageCopiedByAlgorithm() {
  const cv::Mat image(8, 8, CV_32FC3);
  std::vector<float> values(192);
  std::copy(image.ptr<float>(), image.ptr<float>() + 192, values.begin());
  // proved: dtype, layout
  sink(torch::from_blob(values.data(), {1, 8, 8, 3}));
}

void parametersResizedIntoOneMat(const std::vector<cv::Mat>& images) {
  cv::Mat small;
  std::vector<Tensor> samples;
  for (const cv::Mat& image : images) {
    cv::resize(image, small, {8, 8});
    const Tensor sample = torch::from_blob(small.data, {8, 8, 3}, torch::kByte).clone();
    samples.push_back(sample);
  }
  sink(torch::stack(samples));
}

void fourChannelsTakenForBytes(const float* source, int rows, int cols) {
  const Tensor image = torch::empty({rows, cols, 4});
  // proved: dtype, layout, lifetime
  std::memcpy(image.data_ptr(), source, sizeof(float) * rows * cols * 4);
}

struct Decoder {
  std::vector<float> frame;
};

Tensor objectOwnedByAHandle(std::unique_ptr<Decoder> owner) {
  Decoder* decoder = owner.release();
  // proved: layout
  return torch::from_blob(decoder, {1}, [decoder](void*) { delete decoder; }, torch::kLong);
}
