// Methods that agree with what their constructor sets.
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

class Window {
 public:
  Window() { length_ = 10; }
  void publish() const {
    float samples[10] = {};
    // proved: size, device
    sink(torch::from_blob(samples, {length_}));
  }

 private:
  int length_;
};

class Scorer {
 public:
  Scorer() : device_(torch::cuda::is_available() ? torch::kCUDA : torch::kCPU) {}
  float first(const Tensor& input) {
    const Tensor scores = input.to(device_).cpu();
    // proved: lifetime, device
    return scores.accessor<float, 1>()[0];
  }

 private:
  torch::Device device_;
};

class Uploader {
 public:
  explicit Uploader(bool usesGpu) : usesGpu_(usesGpu), device_(usesGpu ? torch::kCUDA : torch::kCPU) {}
  void reload();
  Tensor upload() {
    std::vector<float> values(8);
    // proved: size, lifetime, device
    const Tensor view = torch::from_blob(values.data(), {8});
    return usesGpu_ ? view.to(device_) : view.clone();
  }

 private:
  bool usesGpu_;
  torch::Device device_;
};

torch::Device chosen(torch::kCUDA);

void chooseCpu() { chosen = torch::kCPU; }

float firstOnChosenDevice(const Tensor& input) {
  const Tensor scores = input.to(chosen);
  // proved: lifetime
  return scores.accessor<float, 1>()[0];
}
