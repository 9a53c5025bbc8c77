// tensorsan's command line.
#include <llvm/Config/llvm-config.h>
#include <llvm/Support/raw_ostream.h>

#include <cstdlib>
#include <optional>

#include "runtime/compare/command.h"
#include "runtime/core/protocol.h"
#include "runtime/runner/adapter_cache.h"
#include "runtime/runner/child.h"
#include "runtime/runner/layout.h"
#include "runtime/runner/needed_asan.h"
#include "runtime/runner/render.h"
#include "runtime/runner/run.h"
#include "runtime/runner/suppressions.h"

namespace tensorsan {
namespace {

constexpr const char* kHelp = R"(Runs a program, and reports tensors that misuse the memory they borrow.

Usage: tensorsan [OPTION...] -- PROGRAM [ARGUMENT...]
       tensorsan --cxxflags      print the compiler and linker flags that add ASan, UBSan and typed checks
       tensorsan compare EXPECTED.npy ACTUAL.npy      say whether two arrays match, and if not, why

  --format=sarif|github|gitlab   also write the reports in this format, alone on standard output
  --output=FILE                  write that format to FILE, and leave standard output to the program
  --dump=DIR                     write each model call's inputs and outputs to DIR, as .npy and .png files
  --dump-calls=N                 dump the first N calls of each model (default 3)
  --wait=SECONDS|none            wait for processes that outlive PROGRAM, and fail if any remain (default 10)
  --quiet                        print no summary after a clean run
  --help, --version

TENSORSAN_OPTIONS holds NAME=VALUE pairs, separated by colons:
  halt_on_error=1                stop at the first report
  exitcode=N                     the exit status after a report (default 1)
  log_path=PREFIX                write reports to PREFIX.PID instead of standard error
  suppressions=FILE              ignore the reports that match a KIND:PATTERN line of FILE
  allow_static=1                 pass a run although a library is linked statically, and so not watched

Exit status: the program's own; 1 after a report in any process; 2 for wrong usage or an unwatched run.
)";

llvm::Expected<std::string> checkSuppressions(const char* path) {
  auto suppressions = Suppressions::read(path);
  if (!suppressions) return suppressions.takeError();
  return "";
}

int answerRuntime(llvm::Expected<std::string> answer) {
  if (answer) {
    llvm::outs() << '+' << *answer;
  } else {
    llvm::outs() << '-' << llvm::toString(answer.takeError());
  }
  return 0;
}

llvm::Error usageError(const llvm::Twine& problem) {
  return llvm::createStringError(problem + "; see 'tensorsan --help'");
}

llvm::Expected<RunRequest> parseRun(char** arguments) {
  RunRequest request;
  const char* text = std::getenv(kOptionsVariable);
  if (const std::string problem = parseOptions(text != nullptr ? text : "", request.options); !problem.empty()) {
    return llvm::createStringError(kOptionsVariable + (": " + problem));
  }
  for (; *arguments != nullptr && **arguments == '-'; ++arguments) {
    llvm::StringRef argument = *arguments;
    if (argument == "--") {
      ++arguments;
      break;
    }
    if (argument == "--quiet") {
      request.quiet = true;
    } else if (argument.consume_front("--output=")) {
      request.output = argument;
    } else if (argument.consume_front("--dump=")) {
      if (argument.empty()) return usageError("--dump needs a folder");
      request.options.dump = argument;
    } else if (argument.consume_front("--dump-calls=")) {
      const std::string problem = parseOptions(("dump_calls='" + argument + "'").str(), request.options);
      if (!problem.empty()) return usageError("--dump-calls: " + problem);
    } else if (argument.consume_front("--wait=")) {
      unsigned seconds = 0;
      if (argument != "none" && argument.getAsInteger(10, seconds))
        return usageError("--wait takes seconds, or 'none'");
      request.wait = argument != "none" ? std::optional(std::chrono::seconds(seconds)) : std::nullopt;
    } else if (argument.consume_front("--format=")) {
      request.format = tensor_tidy::report::parseFormat(argument);
      if (!request.format) return usageError("unknown format '" + argument + "'");
    } else {
      return usageError("unknown option '" + argument + "'");
    }
  }
  if (*arguments == nullptr) return usageError("no program to run");
  if (!request.output.empty() && !request.format) return usageError("--output needs --format");
  request.command = arguments;
  return request;
}

}  // namespace
}  // namespace tensorsan

int main(int count, char** arguments) {
  using namespace tensorsan;
  const llvm::StringRef first = count > 1 ? arguments[1] : "";
  if (first == kRenderCommand) return answerRuntime(render({arguments + 2, arguments + count}));
  if (first == kBuildAdapterCommand && count == 3) return answerRuntime(adapterFor(arguments[2]));
  if (first == kCheckSuppressionsCommand && count == 3) return answerRuntime(checkSuppressions(arguments[2]));
  if (first == kNameFunctionsCommand && count == 3) return answerRuntime(nameFunctions(arguments[2]));
  if (first == kFindAsanCommand && count > 3)
    return answerRuntime(findNeededAsan(arguments[2], {arguments + 4, arguments + count}));
  if (first == "compare") return compareMain({arguments + 1, arguments + count});

  if (first == "--help" || first == "-h") {
    llvm::outs() << kHelp;
  } else if (first == "--version") {
    llvm::outs() << "tensorsan " TENSORSAN_VERSION " (needs LLVM " LLVM_MAJOR ", built with " LLVM_VERSION_STRING ")\n";
  } else if (first == "--cxxflags") {
    llvm::outs() << compilerFlags() << "\n";
  } else {
    const llvm::ExitOnError orExit("tensorsan: ", kUsageStatus);
    return endLike(orExit(run(orExit(parseRun(arguments + 1)))));
  }
  return 0;
}
