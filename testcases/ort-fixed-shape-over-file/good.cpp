// The image is resized to it.
// run: never
#include <onnxruntime_cxx_api.h>

#include <cstdint>
#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <string>

float firstPixel(const Ort::MemoryInfo& cpu, const std::string& path) {
  cv::Mat face = cv::imread(path, cv::IMREAD_GRAYSCALE);
  cv::resize(face, face, cv::Size(64, 64));
  face.convertTo(face, CV_32F);
  const int64_t shape[] = {1, 1, 64, 64};
  // proved: size
  auto input = Ort::Value::CreateTensor<float>(cpu, face.ptr<float>(), 64 * 64, shape, 4);
  // proved: size
  return input.GetTensorData<float>()[0];
}
