// A program that is written and read back, with Clang's tree gone, is the same program and gets the same verdicts.
#include <clang/Frontend/ASTUnit.h>
#include <clang/Tooling/Tooling.h>
#include <gmock/gmock.h>

#include "checker/frontend/check_program.h"
#include "checker/frontend/lowering.h"
#include "checker/ir/dump.h"
#include "checker/ir/storage.h"

namespace tensor_tidy {
namespace {

using testing::HasSubstr;

constexpr const char* kSource = R"(#include <opencv2/core.hpp>
struct Frame { short rows; std::vector<float> pixels; };
static cv::Mat view(Frame& frame, int cols) { return cv::Mat(frame.rows, cols, CV_32F, frame.pixels.data()); }
double total(int n) {
  Frame frame{2, std::vector<float>(8)};
  double sum = cv::sum(view(frame, 4))[0];
  for (unsigned char i = 0; i < n; ++i) sum += [&] { return cv::sum(view(frame, 5))[0]; }();
  return sum;
})";

template <typename Writer>
std::string textOf(const Program& program, Writer write) {
  std::string text;
  llvm::raw_string_ostream out(text);
  write(program, out);
  return text;
}

std::string dumped(const Program& program) {
  return textOf(program, [](const Program& whole, llvm::raw_ostream& out) { dump(whole, out); });
}

std::string checked(const Program& program) {
  const AnalysisOptions options;
  ModelFiles models(options);
  const auto libraries = makeLibraries(models);
  const ProgramResult result = checkProgram(program, options, pointersIn(libraries));
  std::string text;
  for (const Fault& fault : result.faults)
    text += std::string(fault.finding.check) + ": " + fault.finding.message + "\n";
  for (const Site& site : result.sites) {
    for (const Verdict& verdict : site.verdicts)
      text += std::to_string(static_cast<int>(verdict.kind)) + verdict.reason;
  }
  return text;
}

struct Original {
  std::string stored;
  std::string dump;
  std::string result;
};

const Original& original() {
  static const Original kOriginal = [] {
    const auto unit = clang::tooling::buildASTFromCodeWithArgs(kSource, {"-std=c++17", "-isystem/usr/include/opencv4"},
                                                               "frames.cpp", COMPILER);
    const AnalysisOptions options;
    ModelFiles models(options);
    const auto libraries = makeLibraries(models);
    const Lowering lowering(unit->getASTContext(), pointersIn(libraries));
    return Original{textOf(lowering.program(), writeProgram), dumped(lowering.program()), checked(lowering.program())};
  }();
  return kOriginal;
}

TEST(StoredProgram, IsTheSameAfterReading) {
  const Program program = llvm::cantFail(readProgram(original().stored));
  EXPECT_TRUE(textOf(program, writeProgram) == original().stored);
  EXPECT_EQ(dumped(program), original().dump);
  EXPECT_THAT(original().dump, HasSubstr("total"));
}

TEST(StoredProgram, GetsTheSameVerdicts) {
  EXPECT_THAT(original().result, HasSubstr("tensor-buffer-overrun"));
  EXPECT_EQ(checked(llvm::cantFail(readProgram(original().stored))), original().result);
}

TEST(StoredProgram, IsRefusedWhenCutShortOrOfAnotherVersion) {
  const std::string& stored = original().stored;
  EXPECT_TRUE(llvm::errorToBool(readProgram(stored.substr(0, stored.size() / 2)).takeError()));
  EXPECT_THAT(llvm::toString(readProgram(R"({"version": 0})").takeError()), HasSubstr("version"));
}

}  // namespace
}  // namespace tensor_tidy
