#include <gtest/gtest.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/raw_ostream.h>

#include <random>

#include "checker/report/files.h"
#include "checker/report/fixes.h"
#include "checker/report/line_hashes.h"
#include "checker/report/outputs.h"
#include "checker/report/spelling.h"
#include "checker/report/writers.h"

namespace tensor_tidy::report {
namespace {

TEST(Spelling, ControlCharactersAndStrayBytesAreShown) {
  EXPECT_EQ(printable("a\n\x1b\xE9 \xC3\xA9"), "a<U+000A><U+001B><E9> \xC3\xA9");
  EXPECT_EQ(printable("cut \xE2\x82"), "cut <E2><82>");
}

TEST(Spelling, OnlyWholeFoldersAreARoot) {
  EXPECT_EQ(relativePath("/a/b/c.cpp", "/a/b/"), "c.cpp");
  EXPECT_EQ(relativePath("/a/bb/c.cpp", "/a/b"), "/a/bb/c.cpp");
}

// The expected values are those that GitHub's upload action gives.
TEST(LineHashes, AreGitHubs) {
  using Hashes = std::vector<std::string>;
  EXPECT_EQ(lineHashes(""), Hashes{"c129715d7a2bc9a3:1"});
  const Hashes expected = {"271789c17abda88f:1", "54703d4cd895b18:1", "180aee12dab6264:1", "a23a3dc5e078b07b:1"};
  EXPECT_EQ(lineHashes("a\nb\nc\nd"), expected);
  EXPECT_EQ(lineHashes("\ta \r\nb\rc\n d"), expected);
  const Hashes repeated = lineHashes(std::string(200, '\n'));
  EXPECT_EQ(repeated[1], repeated[0].substr(0, repeated[0].size() - 1) + "2");
}

TEST(Writers, AFindingWithNoPlaceLiesAtTheRoot) {
  Report report;
  report.findings.emplace_back();
  for (const auto& [format, place] : {std::pair(Format::Sarif, R"("uri": ".")"), {Format::GitLab, R"("path": ".")"}}) {
    std::string text;
    llvm::raw_string_ostream out(text);
    write(format, report, out);
    EXPECT_NE(text.find(place), std::string::npos) << text;
  }
}

class FixesTest : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("fixes", folder_));
    path_ = absolutePath("a.cpp", folder_);
  }
  void TearDown() override { std::ignore = llvm::sys::fs::remove_directories(folder_); }

  Finding fixing(unsigned offset, std::string original, std::string replacement) const {
    Finding finding;
    finding.fix = {{path_, offset, std::move(original), std::move(replacement)}};
    return finding;
  }

  std::string fixed(const std::string& text, const std::vector<Finding>& findings) const {
    llvm::cantFail(writeAtomically(path_, text));
    llvm::cantFail(llvm::cantFail(Fixes::collect(findings)).apply());
    return llvm::cantFail(readBytes(path_));
  }

  std::string patched(const std::string& text, const std::vector<Finding>& findings) const {
    llvm::cantFail(writeAtomically(path_, text));
    std::string diff;
    llvm::raw_string_ostream out(diff);
    llvm::cantFail(Fixes::collect(findings)).writeDiff(std::string(folder_), out);
    llvm::cantFail(writeAtomically(path_ + ".diff", diff));
    const std::string git = *llvm::sys::findProgramByName("git");
    EXPECT_EQ(llvm::sys::ExecuteAndWait(git, {git, "-C", folder_, "apply", "--whitespace=nowarn", "a.cpp.diff"}), 0)
        << diff;
    return llvm::cantFail(readBytes(path_));
  }

  llvm::SmallString<128> folder_;
  std::string path_;
};

using OutputsTest = FixesTest;

TEST_F(OutputsTest, AReportReplacesOnlyAReport) {
  const auto isReplaceable = [&](const std::string& content) {
    llvm::cantFail(writeAtomically(path_, content));
    return !llvm::errorToBool(checkReplaceable("--output", path_, Output::Report));
  };
  Finding finding;
  finding.check = "tensor-buffer-overrun";
  for (const std::vector<Finding>& findings : {std::vector<Finding>(), {finding}}) {
    for (const Format format : {Format::Text, Format::Sarif, Format::GitHub, Format::GitLab}) {
      Report report;
      report.findings = findings;
      std::string text;
      llvm::raw_string_ostream out(text);
      write(format, report, out);
      EXPECT_TRUE(isReplaceable(text)) << text;
    }
  }
  for (const char* other : {"int main() {}", "\177ELF", R"([{"file": "a.cpp"}])", R"({"runs": []})"}) {
    EXPECT_FALSE(isReplaceable(other)) << other;
  }
}

TEST_F(FixesTest, CollidingAndOutdatedFixesAreLeftOut) {
  EXPECT_EQ(fixed("abcdef", {fixing(1, "bc", "X"), fixing(1, "bc", "X"), fixing(2, "cd", "Y"), fixing(4, "zz", "Z"),
                             fixing(9, "", "!")}),
            "aXdef");
}

TEST_F(FixesTest, NewLinesEndAsTheFilesDo) { EXPECT_EQ(fixed("a\r\nb", {fixing(3, "", "x\n")}), "a\r\nx\r\nb"); }

TEST_F(FixesTest, TheDiffDoesWhatTheFixDoes) {
  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  for (int round = 0; round < 100; ++round) {
    std::string text = "start";
    for (int i = 0; i < 150; ++i) text += "abc\n"[random() % 4];
    std::vector<Finding> findings;
    for (unsigned offset = random() % 40; offset < text.size(); offset += 4 + random() % 60) {
      findings.push_back(fixing(offset, text.substr(offset, random() % 4), random() % 3 == 0 ? "X\nY" : "X"));
    }
    EXPECT_EQ(patched(text, findings), fixed(text, findings));
  }
}

}  // namespace
}  // namespace tensor_tidy::report
