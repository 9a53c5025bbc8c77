// Memory that is read as another type or in another order on purpose.
// run: never
#include <torch/torch.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>
#include <vector>
using torch::Tensor;

void sink(const Tensor&);
void show(const cv::Mat&);

void firstOfFourRowsCopied(const float* source, int width) {
  const Tensor table = torch::zeros({4, width});
  // proved: dtype, layout, device
  std::memcpy(table.data_ptr<float>(), source, width * sizeof(float));
}

void rowSizeKeptInAVariable(const float* source) {
  const Tensor table = torch::zeros({4, 128});
  const size_t size = 128 * table.element_size();
  // proved: dtype, layout, device
  std::memcpy(table.data_ptr<float>(), source, size);
}

void oneFloatCastToItsBits() {
  const Tensor weights = torch::ones({4});
  uint32_t bits;
  // proved: size, layout, device
  std::memcpy(&bits, weights.data_ptr<float>(), sizeof bits);
}

void bitsCastToOneFloat(uint32_t value) {
  const Tensor weights = torch::ones({4});
  // proved: size, layout, device
  std::memcpy(weights.data_ptr<float>(), &value, sizeof value);
}

void packedPixelsAsFourChannels(uint32_t* pixels, int rows, int cols) {
  // proved: layout
  sink(torch::from_blob(pixels, {rows, cols, 4}, torch::kByte));
}

void channelsCopiedIntoPackedPixels(uint32_t* pixels, int rows, int cols) {
  const Tensor image = torch::ones({rows, cols, 4}, torch::kByte);
  // proved: layout, device
  std::memcpy(pixels, image.data_ptr(), image.nbytes());
}

void workspaceHoldsFloats() {
  const Tensor bytes = torch::empty({192}, torch::kByte);
  // proved: size, layout, device
  *static_cast<float*>(bytes.data_ptr()) = 1;
}

void headerWrittenIntoWorkspace(int64_t length) {
  const Tensor message = torch::empty({64}, torch::kByte);
  // proved: size, layout, device
  std::memcpy(message.data_ptr(), &length, sizeof length);
}

struct Header {
  int magic, count;
};

void payloadAfterHeader(Header* header) { sink(torch::from_blob(header + 1, {header->count}, torch::kFloat)); }

void blockCarvedIntoTwoTypes(int count) {
  auto* ids = static_cast<int64_t*>(std::malloc(count * 12));
  auto* weights = reinterpret_cast<float*>(ids + count);
  // proved: layout, device
  sink(torch::from_blob(weights, {count}, torch::kFloat));
  std::free(ids);
}

struct Decoder {
  std::vector<int> frames;
};

Tensor tensorOwnsADecoder() {
  auto* decoder = new Decoder;
  // proved: size, layout, device
  return torch::from_blob(decoder, {1}, [decoder](void*) { delete decoder; }, torch::kLong);
}

void sliceIndexedByItsParentsWidth() {
  const Tensor canvas = torch::zeros({64, 100});
  const Tensor left = canvas.slice(1, 0, 80);
  // proved: dtype, size, device
  float* cells = left.data_ptr<float>();
  for (int row = 0; row < 64; ++row) {
    for (int col = 0; col < 80; ++col) cells[row * 100 + col] = 1;
  }
}

void drawBoxes(const float* boxes, int64_t rowStride);

void trueStridePassedAlong(int count) {
  const Tensor boxes = torch::rand({count, 6}).slice(1, 0, 4);
  drawBoxes(boxes.data_ptr<float>(), 6);
}

void cropClonedWhenSubmatrix() {
  const cv::Mat frame(480, 640, CV_8UC3);
  cv::Mat crop = frame(cv::Rect(8, 8, 32, 32));
  if (crop.isSubmatrix()) crop = crop.clone();
  sink(torch::from_blob(crop.data, {32, 32, 3}, torch::kByte));
}

void imageUsedAsRoomForOnePlane() {
  const cv::Mat room(480, 640, CV_8UC3);
  const cv::Mat plane(480, 640, CV_8UC1, room.data);
  sink(torch::from_blob(plane.data, {480, 640}, torch::kByte));
}

void firstPlaneOfACube() {
  const Tensor volume = torch::rand({32, 32, 32});
  // proved: dtype, size, device
  show(cv::Mat(32, 32, CV_32F, volume.data_ptr()));
}

void makePlanar(float* pixels);

void reorderedByUnseenCode() {
  cv::Mat image(224, 224, CV_32FC3);
  makePlanar(image.ptr<float>());
  sink(torch::from_blob(image.data, {3, 224, 224}));
}

void reorderedByTransposing() {
  const cv::Mat image(224, 200, CV_32FC3);
  cv::Mat planes = image.reshape(1, 224 * 200).t();
  planes = planes.reshape(3, 224);
  sink(torch::from_blob(planes.data, {3, 224, 200}));
}

void copySplitIntoPlanes() {
  cv::Mat image(32, 32, CV_32FC3);
  std::vector<float> copy(image.ptr<float>(), image.ptr<float>() + 3072);
  std::vector<cv::Mat> planes;
  // proved: dtype, size, device
  for (int plane = 0; plane < 3; ++plane) planes.emplace_back(32, 32, CV_32F, copy.data() + plane * 1024);
  cv::split(image, planes);
  // proved: dtype, size, device
  sink(torch::from_blob(copy.data(), {3, 32, 32}));
}

void complexNumbersAsTwoChannels() {
  const Tensor spectrum = torch::ones({4, 5}, torch::kComplexFloat);
  // proved: size, device
  show(cv::Mat(4, 5, CV_32FC2, spectrum.data_ptr()));
}

void fixedTableTakesAnotherShape() {
  float table[4][8] = {};
  // proved: dtype, size, device
  sink(torch::from_blob(table, {4, 2}));
}

void planeGivenByListOfSizes() {
  const Tensor table = torch::ones({4, 5});
  // proved: dtype, size, layout, device
  show(cv::Mat(std::vector<int>{4, 5}, CV_32F, table.data_ptr()));
}

struct Point {
  float x, y;
};
void launchKernel(float* address);
void launchKernelOn(const float& element);

void addressOfFieldOnGpu() {
  const Tensor points = torch::zeros({8}, torch::kCUDA);
  // proved: dtype, size, layout, device
  auto* first = static_cast<Point*>(points.data_ptr());
  launchKernel(&first->y);
}

void gpuElementGivenToAKernel() {
  const Tensor scores = torch::zeros({8}, torch::kCUDA);
  launchKernelOn(scores.data_ptr<float>()[0]);
}

void maskScaledToAllBits() {
  Tensor mask = (torch::rand({4}) > 0.5).to(torch::kByte);
  mask.mul_(255);
  sink((~mask).to(torch::kBool));
}

void maskFilledThroughASlice() {
  const Tensor mask = torch::zeros({4}, torch::kByte);
  mask.slice(0, 0, 2).fill_(255);
  sink((~mask).to(torch::kBool));
}

void maskDrawnOnByOpenCv() {
  const Tensor mask = (torch::rand({8, 8}) > 1).to(torch::kByte);
  // proved: dtype, size, layout, device
  cv::Mat canvas(8, 8, CV_8U, mask.data_ptr());
  cv::circle(canvas, {4, 4}, 2, 255, cv::FILLED);
  sink((~mask).to(torch::kBool));
}

void thresholdKeepsItsPixels() {
  cv::Mat mask;
  cv::threshold(cv::Mat(2, 2, CV_8U, 255.0), mask, 127, 1, cv::THRESH_TOZERO);
  sink((~torch::from_blob(mask.data, {2, 2}, torch::kByte)).to(torch::kBool));
}
