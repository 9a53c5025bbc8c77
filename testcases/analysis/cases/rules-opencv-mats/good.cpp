// Tensors that respect what a cv::Mat holds, shares or lets go of.
// run: never
#include <torch/torch.h>

#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <opencv2/videoio.hpp>
#include <string>
#include <vector>
using torch::Tensor;

void sink(const Tensor&);

void oneOfTwoHeadersReleased() {
  cv::Mat image(4, 6, CV_32F);
  const cv::Mat second = image;
  const Tensor view = torch::from_blob(image.data, {4, 6});
  image.release();
  sink(view);
}

void createdWithTheSameSize() {
  cv::Mat image(4, 6, CV_32F);
  const Tensor view = torch::from_blob(image.data, {4, 6});
  image.create(cv::Size(6, 4), CV_32F);
  sink(view);
}

void expressionOfTheSameTypeAssigned() {
  cv::Mat image(4, 6, CV_32F);
  const Tensor view = torch::from_blob(image.data, {4, 6});
  image = cv::Mat::zeros(4, 6, CV_32F);
  sink(view);
}

void copyOfTheSameSizeReceived() {
  cv::Mat image(4, 6, CV_32F);
  const Tensor view = torch::from_blob(image.data, {4, 6});
  cv::Mat(4, 6, CV_32F).copyTo(image);
  sink(view);
}

void convertedInPlaceToRgb() {
  cv::Mat image(4, 6, CV_8UC3);
  const Tensor view = torch::from_blob(image.data, {4, 6, 3}, torch::kByte);
  cv::cvtColor(image, image, cv::COLOR_BGR2RGB);
  sink(view);
}

void comparisonAsBytes() {
  const cv::Mat mask = cv::Mat(4, 6, CV_32F) > 0.5;
  sink(torch::from_blob(mask.data, {4, 6}, torch::kByte));
}

void dividedBytesAsBytes() {
  const cv::Mat scaled = cv::Mat(4, 6, CV_8U) / 255.0;
  sink(torch::from_blob(scaled.data, {4, 6}, torch::kByte));
}

void elementwiseProductWithOperandsSize() {
  const cv::Mat left = cv::Mat::ones(4, 6, CV_32F);
  const cv::Mat product = left.mul(left);
  sink(torch::from_blob(product.data, {4, 6}));
}

void transposeWithNewSides() {
  const cv::Mat turned = cv::Mat(4, 6, CV_32F).t();
  sink(torch::from_blob(turned.data, {6, 4}));
}

void pseudoInverseWithNewSides() {
  const cv::Mat inverse = cv::Mat::eye(4, 6, CV_32F).inv(cv::DECOMP_SVD);
  sink(torch::from_blob(inverse.data, {6, 4}));
}

void commaInitialiserAsDoubles() {
  const cv::Mat matrix = (cv::Mat_<double>(2, 2) << 1, 2, 3, 4);
  sink(torch::from_blob(matrix.data, {2, 2}, torch::kDouble));
}

void typedPixelsWithThreeChannels() {
  const cv::Mat_<cv::Vec3b> image(4, 6, cv::Vec3b(0, 0, 0));
  sink(torch::from_blob(image.data, {4, 6, 3}, torch::kByte));
}

void convertToKeepsChannels() {
  cv::Mat converted;
  cv::Mat(4, 6, CV_8UC1).convertTo(converted, CV_32FC3);
  sink(torch::from_blob(converted.data, {4, 6, 1}));
}

void halfFloatsAsHalves() {
  const cv::Mat image(4, 6, CV_16F);
  sink(torch::from_blob(image.data, {4, 6}, torch::kHalf));
}

void pixelsAsUnsignedBytes() {
  const cv::Mat image(4, 6, CV_8U);
  sink(torch::from_blob(image.data, {4, 6}, torch::kUInt8));
}

void reshapedToPixelRowsReadAsPixels() {
  const cv::Mat pixels = cv::Mat(4, 6, CV_32FC3).reshape(1, 24);
  sink(torch::from_blob(pixels.data, {24, 3}));
}

void rowsWrappedWithoutStep() {
  const cv::Mat image(6, 6, CV_32F);
  const cv::Mat part = image.rowRange(1, 3);
  sink(torch::from_blob(part.data, {part.rows, part.cols}));
}

void rowWrappedWithoutStep() {
  const cv::Mat image(6, 6, CV_32F);
  sink(torch::from_blob(image.row(2).data, {6}));
}

void fullWidthRegionByConstructor() {
  const cv::Mat image(6, 6, CV_32F);
  const cv::Mat part(image, cv::Rect(0, 1, 6, 3));
  sink(torch::from_blob(part.data, {part.rows, part.cols}));
}

void rowsWithNoPadding() {
  std::vector<float> memory(32);
  // proved: dtype, size, layout
  const cv::Mat image(4, 6, CV_32F, memory.data(), 6 * sizeof(float));
  sink(torch::from_blob(image.data, {4, 6}));
}

void rowPointerWithEnoughRowsLeft() {
  cv::Mat image(4, 6, CV_32F);
  // proved: dtype, size
  sink(torch::from_blob(image.ptr<float>(2), {2, 6}));
}

void channelsAsLastDimension() {
  const cv::Mat image(4, 6, CV_32FC3);
  const int64_t last = image.channels();
  sink(torch::from_blob(image.data, {static_cast<int64_t>(image.total()), last}));
}

void sizeObjectReadHeightFirst() {
  const cv::Mat image(4, 6, CV_32F);
  const cv::Size size = image.size();
  sink(torch::from_blob(image.data, {size.height, size.width}));
}

void areaTimesThreeChannels() {
  const cv::Mat image(4, 6, CV_32FC3);
  sink(torch::from_blob(image.data, {image.size().area(), 3}));
}

void step1AsElementStride() {
  const cv::Mat image(4, 6, CV_32F);
  const int64_t stride = image.step1();
  sink(torch::from_blob(image.data, {4, 6}, {stride, 1}));
}

void volumeWithOwnSizes() {
  const int sizes[] = {2, 3, 4};
  const cv::Mat volume(3, sizes, CV_32F);
  sink(torch::from_blob(volume.data, {volume.size[0], volume.size[1], volume.size[2]}));
}

void volumeOverEqualTensor() {
  const Tensor values = torch::ones({2, 3, 4});
  // proved: dtype, size, layout, lifetime
  const cv::Mat volume(std::vector<int>{2, 3, 4}, CV_32F, values.data_ptr());
}

void matThatCopiesAVector() {
  cv::Mat column;
  {
    const std::vector<float> values(4);
    column = cv::Mat(values, /*copyData=*/true);
  }
  sink(torch::from_blob(column.data, {4}).clone());
}

void pointsInMatAsInts() {
  const cv::Mat points(std::vector<cv::Point>(5), /*copyData=*/true);
  sink(torch::from_blob(points.data, {5, 2}, torch::kInt));
}

void fastMallocFreedByFastFree() {
  const auto release = [](void* memory) { cv::fastFree(memory); };
  // proved: size, layout, lifetime
  sink(torch::from_blob(cv::fastMalloc(16), {4}, release, torch::kFloat));
}

void colourFileOfAnyDepthAsColour(const std::string& path) {
  const cv::Mat image = cv::imread(path, cv::IMREAD_ANYDEPTH | cv::IMREAD_COLOR);
  if (image.depth() != CV_16U) return;
  sink(torch::from_blob(image.data, {image.rows, image.cols, 3}, torch::kShort));
}

void channelsOfFileAsked(const std::string& path) {
  const cv::Mat image = cv::imread(path, cv::IMREAD_ANYCOLOR);
  sink(torch::from_blob(image.data, {image.rows, image.cols, image.channels()}, torch::kByte));
}

void frameAsBytes(const std::string& path) {
  cv::VideoCapture video(path);
  cv::Mat frame;
  video >> frame;
  sink(torch::from_blob(frame.data, {frame.rows, frame.cols, 3}, torch::kByte));
}

void framesKeptAsCopies(const std::string& path) {
  cv::VideoCapture video(path);
  cv::Mat frame;
  std::vector<Tensor> clip;
  for (int index = 0; index < 4; ++index) {
    video.read(frame);
    clip.push_back(torch::from_blob(frame.data, {frame.rows, frame.cols, 3}, torch::kByte).clone());
  }
  sink(torch::stack(clip));
}

void typedMatFilledFromBytesAsFloats() {
  cv::Mat_<float> values;
  cv::Mat(4, 6, CV_8U, 1.0).copyTo(values);
  sink(torch::from_blob(values.data, {4, 6}, torch::kFloat));
}

void typedMatMadeOfBytesWrappedToItsEnd() {
  const cv::Mat_<float> values = cv::Mat(4, 6, CV_8U, 1.0);
  sink(torch::from_blob(values.data, {4, 6}, torch::kFloat));
}

void typedMatOfColoursAsOneChannel() {
  const cv::Mat_<uchar> values = cv::Mat(8, 12, CV_8UC3, 1.0);
  sink(torch::from_blob(values.data, {values.rows, values.cols}, torch::kByte));
}

void matOfSmallMatrixAsDoubles() {
  const cv::Mat rotation(cv::Matx33d::eye());
  sink(torch::from_blob(rotation.data, {3, 3}, torch::kDouble));
}

void flattenedImageAsPixels() {
  const cv::Mat row = cv::Mat(8, 12, CV_8UC3, 1.0).reshape(1, 1);
  sink(torch::from_blob(row.data, {8, 12, 3}, torch::kByte));
}

void rowPushedIntoReservedRoom() {
  cv::Mat rows(2, 4, CV_32F, 1.0);
  rows.reserve(8);
  const Tensor view = torch::from_blob(rows.data, {2, 4});
  rows.push_back(cv::Mat(1, 4, CV_32F, 1.0));
  sink(view);
}

void pixelsVisitedThenWrappedAsFloats() {
  cv::Mat image(4, 6, CV_32F, 1.0);
  image.forEach<float>([](float& pixel, const int*) { pixel -= 1; });
  sink(torch::from_blob(image.data, {4, 6}, torch::kFloat));
}

double wrappedFloatsReadAsFloats() {
  const Tensor table = torch::ones({4, 5});
  // proved: dtype, size, layout, lifetime
  const cv::Mat header(4, 5, CV_32F, table.data_ptr());
  // proved: dtype, size, layout, lifetime
  return header.at<float>(0, 0);
}

void rawFrameAsOneChannel(cv::VideoCapture& camera) {
  camera.set(cv::CAP_PROP_CONVERT_RGB, 0);
  cv::Mat frame;
  if (!camera.read(frame)) return;
  sink(torch::from_blob(frame.data, {frame.rows, frame.cols}, torch::kByte));
}
