// tensor-tidy-cases: runs a folder of regression cases through the checker and the runtime.
#include <gtest/gtest.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>

#include <iostream>
#include <span>

#include "testcases/harness/suite.h"

namespace tensor_tidy::cases {
namespace {

namespace cl = llvm::cl;
namespace fs = std::filesystem;

cl::OptionCategory category("tensor-tidy-cases options");
cl::opt<std::string> folder(cl::Positional, cl::Required, cl::desc("FOLDER"), cl::cat(category));
cl::opt<std::string> torch("torch", cl::value_desc("prefix"), cl::desc("LibTorch (default: /usr)"), cl::init("/usr"),
                           cl::cat(category));
cl::opt<std::string> onnxRuntime("ort", cl::value_desc("prefix"), cl::desc("ONNX Runtime (default: $ORT_PREFIX)"),
                                 cl::cat(category));
cl::list<std::string> extraFlags("extra-arg", cl::value_desc("flag"),
                                 cl::desc("One more flag to compile and link with"), cl::cat(category));
cl::opt<std::string> junit("junit", cl::value_desc("file"), cl::desc("Also write the results as JUnit XML"),
                           cl::cat(category));
cl::opt<std::string> pages("pages", cl::value_desc("folder"), cl::desc("Also test the examples on these pages"),
                           cl::cat(category));
cl::opt<std::string> work("work", cl::value_desc("folder"),
                          cl::desc("Work in a new subfolder of this one, and keep it"), cl::cat(category));
cl::opt<std::string> checker("checker", cl::value_desc("path"), cl::desc("tensor-tidy (default: beside this program)"),
                             cl::cat(category));
cl::opt<std::string> runner("tensorsan", cl::value_desc("path"), cl::desc("tensorsan (default: beside this program)"),
                            cl::cat(category));
cl::opt<std::string> python("python", cl::value_desc("path"), cl::desc("Runs prepare.py (default: python3)"),
                            cl::init("python3"), cl::cat(category));
cl::opt<bool> differential("differential",
                           cl::desc("Also require that tensorsan changes no program's output or status"),
                           cl::cat(category));

Path makeWorkFolder() {
  const Path parent = work.empty() ? fs::temp_directory_path() : fs::absolute(work.getValue());
  fs::create_directories(parent);
  llvm::SmallString<128> made;
  if (const std::error_code error = llvm::sys::fs::createUniqueDirectory((parent / "cases").string(), made)) {
    throw fs::filesystem_error("cannot make a work folder", parent, error);
  }
  return fs::canonical(std::string(made));
}

Settings readSettings(const char* self) {
  const Path tools = Path(llvm::sys::fs::getMainExecutable(self, &category)).parent_path();
  const auto tool = [&](const std::string& given, const char* name) {
    return fs::canonical(given.empty() ? tools / name : Path(given));
  };
  const std::string ort = onnxRuntime.empty() ? llvm::sys::Process::GetEnv("ORT_PREFIX").value_or("") : onnxRuntime;
  return {.checker = tool(checker, "tensor-tidy"),
          .runner = tool(runner, "tensorsan"),
          .compiler = TENSOR_TIDY_CLANG,
          .python = python,
          .torch = fs::canonical(torch.getValue()),
          .onnxRuntime = ort.empty() ? Path() : fs::canonical(ort),
          .extraFlags = {extraFlags.begin(), extraFlags.end()},
          .work = makeWorkFolder(),
          .isDifferential = differential};
}

int runTests(const Settings& settings) {
  std::vector<Case> cases = findCases(fs::absolute(folder.getValue()), settings.work);
  if (cases.empty()) throw std::runtime_error("no folder in " + folder + " holds bad.cpp and good.cpp");
  if (!pages.empty()) std::ranges::move(findExamples(pages.getValue(), settings.work), std::back_inserter(cases));
  registerCases(std::move(cases), settings);
  const int status = RUN_ALL_TESTS();
  if (status == 0 && !GTEST_FLAG_GET(list_tests) && testing::UnitTest::GetInstance()->successful_test_count() == 0) {
    throw std::runtime_error("no test ran: all were filtered out or skipped");
  }
  return status;
}

int runHarness(int argc, char** argv) {
  // GoogleTest takes the name of its report at start-up, so our options are read first.
  std::vector<char*> ours{argv[0]};
  std::vector<char*> theirs{argv[0]};
  for (char* argument : std::span(argv + 1, argc - 1)) {
    (std::string_view(argument).starts_with("--gtest_") ? theirs : ours).push_back(argument);
  }
  cl::HideUnrelatedOptions(category);
  const char* overview = "Runs each case in FOLDER through tensor-tidy and tensorsan. Takes --gtest_* options too.\n";
  if (!cl::ParseCommandLineOptions(static_cast<int>(ours.size()), ours.data(), overview, &llvm::errs())) return 2;
  if (!junit.empty()) GTEST_FLAG_SET(output, "xml:" + junit);
  // An exception means that nothing could be tested, which is status 2 and not a failed test.
  GTEST_FLAG_SET(catch_exceptions, false);
  int count = static_cast<int>(theirs.size());
  theirs.push_back(nullptr);
  testing::InitGoogleTest(&count, theirs.data());

  Settings settings;
  int status = 2;
  try {
    settings = readSettings(argv[0]);
    status = runTests(settings);
  } catch (const std::exception& error) {
    std::cerr << "tensor-tidy-cases: " << error.what() << '\n';
  }
  if (work.empty() && !settings.work.empty()) fs::remove_all(settings.work);
  return status;
}

}  // namespace
}  // namespace tensor_tidy::cases

int main(int argc, char** argv) { return tensor_tidy::cases::runHarness(argc, argv); }
