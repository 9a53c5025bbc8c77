// What depends on OpenCV's version, and on how it was linked.
#include <ATen/ops/from_blob.h>
#include <tensorsan/gtest.h>

#include <opencv2/core.hpp>
#include <vector>

#include "runtime/opencv/mat.h"

namespace {

using at::from_blob;

TEST(Mat, CorrectFieldsAreRead) {
  namespace mirror = tensorsan::opencv;
  const cv::Mat image = cv::Mat(6, 8, CV_16SC3)(cv::Rect(1, 1, 4, 5));
  const mirror::Mat seen = mirror::fieldsOf(&image, CV_VERSION_MAJOR);
  const tensorsan::View view = *mirror::viewOf(seen, CV_VERSION_MAJOR);
  EXPECT_LE(sizeof(cv::Mat), sizeof(mirror::Mat5));
  EXPECT_EQ(static_cast<const void*>(seen.shared), image.u);
  EXPECT_EQ(seen.shared->data, image.u->data);
  EXPECT_EQ(view.data, reinterpret_cast<uintptr_t>(image.data));
  EXPECT_EQ(view.type.kind, tensorsan::Scalar::Signed);
  EXPECT_EQ(std::vector(view.sizes, view.sizes + view.rank), (std::vector<int64_t>{5, 4, 3}));
  EXPECT_EQ(std::vector(view.strides, view.strides + view.rank), (std::vector<int64_t>{48, 6, 2}));
  const cv::_InputArray argument(image);
  const auto& array = *reinterpret_cast<const mirror::InputArray*>(&argument);
  EXPECT_EQ(array.flags, mirror::InputArray::kMat | mirror::InputArray::kRead);
  EXPECT_EQ(array.object, &image);
}

TEST(Mat, CorrectWrapsOfEachDepth) {
  std::vector<at::ScalarType> types = {at::kByte, at::kChar,  at::kShort,  at::kShort,
                                       at::kInt,  at::kFloat, at::kDouble, at::kHalf};
  if (CV_VERSION_MAJOR > 4) types.insert(types.end(), {at::kBFloat16, at::kBool, at::kLong, at::kLong, at::kInt});
  for (int depth = 0; depth < static_cast<int>(types.size()); ++depth) {
    const cv::Mat image(6, 8, CV_MAKETYPE(depth, 3));
    EXPECT_EQ(from_blob(image.data, {6, 8, 3}, types[depth]).nbytes(), image.total() * image.elemSize());
  }
}

TEST(Mat, CorrectWrapsOfOtherShapes) {
  const cv::Mat line(std::vector{12}, CV_32F), turned = cv::Mat(6, 8, CV_32F).reshape(1, std::vector{8, 6});
  EXPECT_EQ(from_blob(line.data, {3, 4}).numel() + from_blob(turned.data, {8, 6}).numel(), 60);
#if CV_VERSION_MAJOR > 4
  cv::Mat reused(6, 8, CV_32FC3);
  reused.fit(8, 6, CV_32SC3);
  EXPECT_EQ(from_blob(reused.data, {8, 6, 3}, at::kInt).numel(), 144);
#endif
}

TEST(Mat, CorrectResultsPassThroughTheHooks) {
  const cv::Mat ones(2, 2, CV_32F, cv::Scalar(1));
  cv::Mat result;
  cv::addWeighted(ones, 2, ones, 3, 4, result);
  cv::copyMakeBorder(result, result, 1, 0, 0, 0, cv::BORDER_CONSTANT, cv::Scalar(7));
  EXPECT_EQ(cv::sum(result)[0], 50);
  EXPECT_EQ(cv::norm(ones), 2);
  EXPECT_EQ(cv::countNonZero(result), 6);
}

TEST(Mat, DescribesItsMemory) {
  cv::Mat colour(8, 6, CV_8UC3, cv::Scalar(1, 2, 3)), doubles, withAlpha = cv::Mat::zeros(8, 6, CV_8UC4);
  colour.convertTo(doubles, CV_64F);
  EXPECT_TENSORSAN_REPORT("layout-mismatch", from_blob(colour.data, {3, 8, 6}, at::kByte));
  EXPECT_TENSORSAN_REPORT("layout-mismatch", from_blob(withAlpha.data, {8, 6, 3}, at::kByte));
  EXPECT_TENSORSAN_REPORT("dtype-mismatch", from_blob(doubles.data, {8, 6, 3}));
}

TEST(Mat, BorrowsTooMuch) {
  std::vector<float> values(15);
  EXPECT_TENSORSAN_REPORT("buffer-overrun", cv::Mat(4, 4, CV_32F, values.data()));
  EXPECT_TENSORSAN_REPORT("buffer-overrun", cv::Mat_<float>(4, 4, values.data()));
  EXPECT_TENSORSAN_REPORT("buffer-overrun", cv::Mat({2, 2, 4}, CV_32F, values.data()));
}

TEST(Mat, Dangles) {
  const cv::Mat dead(4, 4, CV_32F, std::vector<float>(16, 1).data()), alive(4, 4, CV_32F, cv::Scalar(1));
  cv::Mat result;
  EXPECT_TENSORSAN_REPORT("dangling-buffer", result = dead.clone());
  EXPECT_TENSORSAN_REPORT("dangling-buffer", EXPECT_EQ(cv::sum(dead)[0], 16));
  EXPECT_TENSORSAN_REPORT("dangling-buffer", cv::add(alive, dead, result));
}

}  // namespace
