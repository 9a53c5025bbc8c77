// Memory that something still keeps, or that is not read, and writes that its owner allows.
// run: never
// checker: --devices=cpu,cuda
#include <sys/mman.h>
#include <torch/torch.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <memory>
#include <opencv2/core.hpp>
#include <string>
#include <variant>
#include <vector>
using torch::Tensor;

void sink(const Tensor&);

struct FrameCache {
  std::vector<cv::Mat> frames;

  Tensor frameInsertedAtTheFront() {
    const cv::Mat frame(8, 8, CV_32F);
    frames.insert(frames.begin(), frame);
    return torch::from_blob(frame.data, {8, 8});
  }

  Tensor frameRepeatedByResize() {
    const cv::Mat frame(8, 8, CV_32F);
    frames.resize(4, frame);
    return torch::from_blob(frame.data, {8, 8});
  }

  Tensor framesCopiedByAlgorithm() {
    const std::vector<cv::Mat> batch{cv::Mat(8, 8, CV_32F)};
    std::copy(batch.begin(), batch.end(), frames.begin());
    return torch::from_blob(batch[0].data, {8, 8});
  }

  std::vector<Tensor> framesKeptByASecondLoop(int count) {
    std::vector<cv::Mat> batch;
    std::vector<Tensor> views;
    for (int i = 0; i < count; ++i) {
      batch.emplace_back(8, 8, CV_32F);
      views.push_back(torch::from_blob(batch.back().data, {8, 8}));
    }
    for (const cv::Mat& frame : batch) frames.push_back(frame);
    return views;
  }
};

struct CountedFrame {
  std::atomic<int> references{2};
  float pixels[8];
};

void oneOfTwoReferencesDropped() {
  auto* frame = new CountedFrame;
  const Tensor view = torch::from_blob(frame->pixels, {8});
  if (--frame->references == 0) delete frame;
  sink(view);
}

void sharedPointerFreesNothing() {
  auto* block = new float[8];
  std::shared_ptr<float> handle(block, [](float*) {});
  const Tensor view = torch::from_blob(handle.get(), {8});
  handle.reset();
  sink(view);
  delete[] block;
}

void variantCopiedIntoItsBuffer() {
  std::variant<std::vector<float>, int> slot = std::vector<float>(4);
  const Tensor view = torch::from_blob(std::get<0>(slot).data(), {4});
  std::vector<float> next(4);
  slot = next;
  sink(view);
}

void firstPageUnmapped() {
  auto* pages = static_cast<float*>(mmap(nullptr, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  const Tensor view = torch::from_blob(pages + 1024, {4}, torch::kFloat);
  munmap(pages, 4096);
  sink(view);
}

Tensor clonedWhenTheSameTensor() {
  std::vector<float> values(8);
  // proved: lifetime
  const Tensor view = torch::from_blob(values.data(), {8});
  const Tensor packed = view.contiguous();
  return packed.is_same(view) ? packed.clone() : packed;
}

Tensor clonedWhenPixelsAreLocal(const cv::Mat& input) {
  const cv::Mat packed = input.isContinuous() ? input : input.clone();
  const Tensor view = torch::from_blob(packed.data, {packed.rows, packed.cols, packed.channels()}, torch::kByte);
  return packed.data != input.data ? view.clone() : view;
}

cv::Mat clonedUnlessItOwnsItsPixels() {
  const Tensor table = torch::ones({8, 8});
  // proved: lifetime
  const cv::Mat header(8, 8, CV_32F, table.data_ptr());
  return header.u ? header : header.clone();
}

Tensor emptyViewReturned(std::vector<float> values) {
  const Tensor view = torch::from_blob(values.data(), {static_cast<int64_t>(values.size())});
  return values.empty() ? view : view.clone();
}

Tensor uploadedToNumberedGpu(int index) {
  std::vector<float> values(8);
  // proved: lifetime
  const Tensor view = torch::from_blob(values.data(), {8});
  return view.to(torch::Device("cuda:" + std::to_string(index)));
}

Tensor clonedWhenNamedCpu(const std::string& device) {
  std::vector<float> values(8);
  // proved: lifetime
  const Tensor view = torch::from_blob(values.data(), {8});
  if (device == "cpu") return view.clone();
  return view.to(torch::Device(device));
}

void staleAddressPrinted() {
  float* first = torch::ones({4}).data_ptr<float>();
  std::printf("%p\n", static_cast<void*>(first));
}

void staleTensorLoadedInto() {
  Tensor weights;
  {
    std::vector<float> values(8);
    weights = torch::from_blob(values.data(), {8});
  }
  torch::load(weights, "weights.pt");
}

void refill(Tensor& tensor);

void staleTensorAsOutput() {
  Tensor weights;
  {
    std::vector<float> values(8);
    weights = torch::from_blob(values.data(), {8});
  }
  refill(weights);
}

Tensor viewOf(const std::vector<float>& values) { return torch::from_blob(const_cast<float*>(values.data()), {8}); }

void mutableVectorScaledThroughHelper(std::vector<float>& values) { viewOf(values).mul_(2); }

struct History {
  std::vector<float> values;
  Tensor view() const { return torch::from_blob(const_cast<float*>(values.data()), {8}); }

  void clearedByMutableMethod() { view().zero_(); }
};
