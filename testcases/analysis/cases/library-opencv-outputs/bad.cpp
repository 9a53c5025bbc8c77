// Frames, blobs and decoded images that are misread or outlived.
// run: never
#include <torch/torch.h>

#include <opencv2/opencv.hpp>
#include <vector>

torch::Tensor depthSequence() {
  cv::VideoCapture source("depth.avi");
  cv::Mat frame;
  source.grab();
  source.retrieve(frame);
  return torch::from_blob(frame.data, {frame.rows, frame.cols}, torch::kInt16).clone();  // error: tensor-dtype-mismatch
}

torch::Tensor depthChannel(cv::VideoCapture& camera) {
  cv::Mat frame;
  camera.retrieve(frame);
  return torch::from_blob(frame.data, {frame.rows, frame.cols, 3}).clone();  // error: tensor-dtype-mismatch
}

torch::Tensor columnAsPoints() {
  const cv::Mat column(12, 1, CV_32F);
  const cv::Mat points = column.reshape(2);
  return torch::from_blob(points.data, {points.rows, 3}).clone();  // error: tensor-buffer-overrun
}

torch::Tensor blobMadeAgain() {
  const cv::Mat image(10, 10, CV_8UC3);
  cv::Mat blob;
  cv::dnn::blobFromImage(image, blob, 1, {6, 6});
  const torch::Tensor view = torch::from_blob(blob.data, {1, 3, 6, 6});
  cv::dnn::blobFromImage(image, blob, 1, {8, 8});
  return view.clone();  // error: tensor-dangling-buffer
}

torch::Tensor decodedInto(const std::vector<uchar>& file) {
  cv::Mat image;
  cv::imdecode(file, cv::IMREAD_GRAYSCALE, &image);
  return torch::from_blob(image.data, {image.rows, image.cols}, torch::kFloat).clone();  // error: tensor-dtype-mismatch
}

torch::Tensor blobInPlanes() {
  const cv::Mat blob = cv::dnn::blobFromImage(cv::Mat(8, 6, CV_8UC3), 1, {4, 5});
  // error: tensor-layout-mismatch
  return torch::from_blob(blob.data, {1, 5, 4, 3}).clone();
}
