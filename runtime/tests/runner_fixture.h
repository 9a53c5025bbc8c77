// Runs tensorsan as its users do, from a shell.
#pragma once

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

inline constexpr const char* kOverrun = "ERROR: TensorSanitizer: buffer-overrun";

class Runner : public testing::Test {
 protected:
  void SetUp() override { ASSERT_NE(mkdtemp(folder_.data()), nullptr); }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  /// Runs in an empty folder, and returns the exit status. Both streams go to `output`.
  int shell(const std::string& script) {
    const std::string command = "cd '" + folder_ +
                                "'; exec 2>&1; T='" TENSORSAN "' PROBE='" PROBE "' SCENARIOS='" SCENARIOS
                                "' SOURCES='" SOURCES "' OPENCV='" OPENCV "'; " +
                                script;
    FILE* pipe = popen(command.c_str(), "r");  // NOLINT(bugprone-command-processor)
    output.clear();
    for (int next = 0; (next = std::fgetc(pipe)) != EOF;) output += static_cast<char>(next);
    // CTest would take a failure whose message holds that mark for a skipped test.
    for (size_t at = 0; (at = output.find("[  SKIPPED ]")) != std::string::npos;) output[at] = ' ';
    return WEXITSTATUS(pclose(pipe));
  }

  std::string output;

 private:
  std::string folder_ = testing::TempDir() + "runner-XXXXXX";
};
