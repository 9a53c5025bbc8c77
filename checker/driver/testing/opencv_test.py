"""Code that uses only OpenCV, on each major version, whose type codes differ."""

import os
import unittest

from support import OPENCV, ProjectTest

SOURCE = """#include <opencv2/core.hpp>
#include <vector>
cv::Mat right() {
  std::vector<float> pixels(4 * 6 * 3);
  return cv::Mat(4, 6, CV_32FC3, pixels.data()).clone();
}
cv::Mat wrong() {
  std::vector<float> pixels(4 * 6 * 3);
  return cv::Mat(4, 6, CV_32FC4, pixels.data()).clone();
}
cv::Mat afterAssertion(int rows) {
  cv::Mat image(rows, 6, CV_8UC3);
  CV_Assert(image.type() == CV_8UC3);
  std::vector<float> pixels(4);
  return cv::Mat(2, 2, CV_32FC1, pixels.data());
}
"""


class OpenCvAlone(ProjectTest):
    def assert_judges(self, headers):
        self.write("a.cpp", SOURCE)
        run = self.check("--sites", "a.cpp", "--", "-std=c++17", f"-isystem{headers}", status=1)
        self.assertEqual(run.findings, [("a.cpp", 9, "tensor-buffer-overrun"), ("a.cpp", 15, "tensor-dangling-buffer")], run)
        self.assertIn("of 3 sites, 1 proved, 2 faulty", run.err)

    def test_version_4(self):
        self.assert_judges(OPENCV)

    @unittest.skipUnless(os.environ.get("OPENCV5_PREFIX"), "OPENCV5_PREFIX is not set")
    def test_version_5(self):
        self.assert_judges(os.environ["OPENCV5_PREFIX"] + "/include/opencv5")


if __name__ == "__main__":
    unittest.main()
