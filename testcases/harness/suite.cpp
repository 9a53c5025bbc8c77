#include "testcases/harness/suite.h"

#include <gtest/gtest.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

#include <algorithm>
#include <utility>

#include "testcases/harness/checker_run.h"
#include "testcases/harness/program_runs.h"

namespace tensor_tidy::cases {
namespace {

class FunctionTest : public testing::Test {
 public:
  explicit FunctionTest(std::function<void()> body) : body_(std::move(body)) {}
  void TestBody() override { body_(); }

 private:
  std::function<void()> body_;
};

/// Whether the program touched only memory that is its to touch, and so has one right result.
bool hasDefinedResult(const Ran& sanitized) {
  const Alternatives defined{"dtype-mismatch",     "fails",  "ivalue-mismatch", "layout-mismatch",
                             "overwritten-buffer", "passes", "throws"};
  // A view of the wrong type may also need more bytes than there are.
  static const llvm::Regex overrun("AddressSanitizer|dtype-mismatch: [^\n]* needs ");
  return defined.contains(readOutcome(sanitized.output, sanitized.status)) && !overrun.match(sanitized.output);
}

/// LibTorch's exceptions list their frames, with addresses that change from run to run.
std::string withoutBacktrace(llvm::StringRef output) {
  std::string kept;
  for (const llvm::StringRef line : llvm::split(output, '\n')) {
    if (!line.starts_with("frame #")) kept += line.str() + "\n";
  }
  return kept;
}

class Suite : public testing::Environment {
 public:
  Suite(std::vector<Case> cases, Settings settings) : cases_(std::move(cases)), settings_(std::move(settings)) {
    for (const Case& item : cases_) {
      Tests& tests = tests_[&item];
      tests.checker = add("Checker", item, &Suite::testChecker);
      if (item.bad.expectation.runs() || item.good.expectation.runs()) {
        tests.runtime = add("Runtime", item, &Suite::testRuntime);
        if (settings_.isDifferential) tests.differential = add("Differential", item, &Suite::testDifferential);
      }
      tests.fix = add("Fix", item, &Suite::testFix);
    }
  }

  void SetUp() override {
    std::vector<const Program*> toCheck;
    std::vector<Program*> toFix;
    std::vector<const Program*> toRun;
    std::vector<const Program*> toCompare;
    for (Case& item : cases_) {
      const Tests& tests = tests_.at(&item);
      const auto all = {tests.checker, tests.runtime, tests.differential, tests.fix};
      if (!hasLibrary(item) || std::ranges::none_of(all, selected)) continue;
      stage(item, settings_);
      for (const Program* twin : {&item.bad, &item.good}) {
        if (selected(tests.checker)) toCheck.push_back(twin);
        if (!twin->expectation.runs()) continue;
        if (selected(tests.runtime) || selected(tests.differential)) toRun.push_back(twin);
        if (selected(tests.differential)) toCompare.push_back(twin);
      }
      if (selected(tests.fix)) toFix.push_back(&item.fixed);
    }
    checked_ = check(toCheck, settings_);
    for (const Program* program : fix(toFix)) {
      if (program->expectation.runs() && checked_.at(program).findings.empty()) toRun.push_back(program);
    }
    ran_ = buildAndRun(toRun, sanitizedRecipe(settings_), settings_);
    std::erase_if(toCompare, [&](const Program* program) { return !hasDefinedResult(ran_.at(program).front()); });
    compared_ = buildAndRun(toCompare, differentialRecipe(settings_), settings_);
  }

 private:
  struct Tests {
    const testing::TestInfo* checker = nullptr;
    const testing::TestInfo* runtime = nullptr;
    const testing::TestInfo* differential = nullptr;
    const testing::TestInfo* fix = nullptr;
  };

  static bool selected(const testing::TestInfo* test) { return test != nullptr && test->should_run(); }

  bool hasLibrary(const Case& item) const {
    return item.bad.library == Library::Torch || !settings_.onnxRuntime.empty();
  }

  const testing::TestInfo* add(const char* group, const Case& item, void (Suite::*body)(const Case&) const) {
    // In a GoogleTest filter, '-' starts the exclusions.
    std::string name = item.name;
    std::ranges::replace(name, '-', '_');
    const auto test = [this, &item, body] {
      if (!hasLibrary(item)) GTEST_SKIP() << "no ONNX Runtime: set ORT_PREFIX";
      (this->*body)(item);
    };
    return testing::RegisterTest(group, name.c_str(), nullptr, nullptr, (item.folder / "bad.cpp").c_str(), 1,
                                 [test] { return new FunctionTest(test); });
  }

  /// Returns the programs that the checker changed. Those are checked again, and then fixed a second time.
  std::vector<const Program*> fix(const std::vector<Program*>& programs) {
    check({programs.begin(), programs.end()}, settings_, {"--fix"});
    std::vector<const Program*> changed;
    for (Program* program : programs) {
      const std::string before = std::exchange(program->text, readFile(program->source));
      if (program->text != before) changed.push_back(program);
    }
    checked_.merge(check(changed, settings_));
    check(changed, settings_, {"--fix"});
    return changed;
  }

  void expectOutcome(const Program& program) const {
    const Ran& ran = ran_.at(&program).front();
    ASSERT_TRUE(ran.trouble.empty()) << program.source << ": " << ran.trouble;
    const std::string outcome = readOutcome(ran.output, ran.status);
    EXPECT_TRUE(program.expectation.outcomes.contains(outcome))
        << program.source << ": expected " << llvm::join(program.expectation.outcomes, "|") << ", got " << outcome
        << '\n'
        << ran.output;
    const size_t report = ran.output.find("ERROR: TensorSanitizer");
    if (report == std::string::npos) return;
    EXPECT_NE(ran.status, 0) << program.source << ": the exit status is 0 after a report";
    EXPECT_NE(ran.output.find(program.source.filename().string() + ':', report), std::string::npos)
        << program.source << ": the report names no line of the program\n"
        << ran.output;
  }

  void testChecker(const Case& item) const {
    for (const Program* twin : {&item.bad, &item.good}) {
      const Checked& checked = checked_.at(twin);
      EXPECT_TRUE(checked.trouble.empty()) << twin->source << ": " << checked.trouble;
      const std::string differences =
          findingDifferences(twin->source.string(), twin->expectation.markers, checked.findings) +
          siteDifferences(twin->source.string(), twin->expectation, checked.sites);
      EXPECT_TRUE(differences.empty()) << differences;
    }
  }

  void testRuntime(const Case& item) const {
    for (const Program* twin : {&item.bad, &item.good}) {
      if (twin->expectation.runs()) expectOutcome(*twin);
    }
  }

  void testDifferential(const Case& item) const {
    for (const Program* twin : {&item.bad, &item.good}) {
      if (!compared_.contains(twin)) continue;
      const Ran &plain = compared_.at(twin).front(), &watched = compared_.at(twin).back();
      ASSERT_EQ(plain.trouble + watched.trouble, "") << twin->source;
      EXPECT_EQ(plain.status, watched.status) << twin->source;
      EXPECT_EQ(withoutBacktrace(plain.output), withoutBacktrace(watched.output)) << twin->source;
    }
  }

  void testFix(const Case& item) const {
    const Program& fixed = item.fixed;
    if (fixed.text == item.bad.text) {
      ASSERT_FALSE(fixed.expectation.fixRequired) << fixed.source << ": --fix changed nothing";
      GTEST_SKIP() << "no fix is offered";
    }
    SCOPED_TRACE("after --fix:\n" + fixed.text);
    EXPECT_EQ(readFile(fixed.source), fixed.text) << "a second --fix changed the file again";
    const Checked& checked = checked_.at(&fixed);
    ASSERT_TRUE(checked.trouble.empty()) << checked.trouble;
    // A program with several faults may keep those that have no fix, and then cannot be run.
    const size_t mayRemain =
        fixed.expectation.fixRequired ? 0 : std::max<size_t>(fixed.expectation.markers.size(), 1) - 1;
    EXPECT_LE(checked.findings.size(), mayRemain) << findingDifferences({}, {}, checked.findings);
    if (ran_.contains(&fixed)) expectOutcome(fixed);
  }

  std::vector<Case> cases_;
  Settings settings_;
  std::map<const Case*, Tests> tests_;
  std::map<const Program*, Checked> checked_;
  Runs ran_, compared_;
};

}  // namespace

void registerCases(std::vector<Case> cases, const Settings& settings) {
  testing::AddGlobalTestEnvironment(new Suite(std::move(cases), settings));
}

}  // namespace tensor_tidy::cases
