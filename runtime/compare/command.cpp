#include "runtime/compare/command.h"

#include <getopt.h>

#include <charconv>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "checker/report/files.h"
#include "checker/report/outputs.h"
#include "runtime/arrays/npy.h"
#include "runtime/compare/difference_picture.h"
#include "runtime/compare/explain.h"

namespace tensorsan {
namespace {

namespace report = tensor_tidy::report;
using arrays::Array;
using arrays::spell;
using Verdict = compare::Explanation::Verdict;

constexpr const char* usage = R"(usage: tensorsan compare [options] EXPECTED.npy ACTUAL.npy

Says whether two arrays match, and if not, why.

  --picture=FILE.png  draw expected, actual and their difference
  --rtol=NUMBER       relative tolerance (default 1e-5; 0 between integers)
  --atol=NUMBER       absolute tolerance (default 1e-6 of the typical magnitude)

Exit status: 0 they match, 1 they differ, 2 wrong usage or an unreadable file.
)";

struct Request {
  bool wantsHelp = false;
  std::string expected, actual, picture;
  compare::Tolerance tolerance;
};

double parseTolerance(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end() || !std::isfinite(value) || value < 0) {
    throw std::runtime_error("a tolerance is a number of 0 or more, not '" + std::string(text) + "'");
  }
  return value;
}

Request parseArguments(std::span<char*> arguments) {
  const option options[] = {{"picture", required_argument, nullptr, 'p'},
                            {"rtol", required_argument, nullptr, 'r'},
                            {"atol", required_argument, nullptr, 'a'},
                            {"help", no_argument, nullptr, 'h'},
                            {}};
  Request request;
  const int count = static_cast<int>(arguments.size());
  for (int code = 0; (code = getopt_long(count, arguments.data(), "h", options, nullptr)) != -1;) {
    switch (code) {
      case 'p':
        request.picture = optarg;
        break;
      case 'r':
        request.tolerance.relative = parseTolerance(optarg);
        break;
      case 'a':
        request.tolerance.absolute = parseTolerance(optarg);
        break;
      case 'h':
        request.wantsHelp = true;
        return request;
      default:
        throw std::runtime_error("see 'tensorsan compare --help'");
    }
  }
  if (count - optind != 2) throw std::runtime_error("give two files, EXPECTED.npy and ACTUAL.npy");
  if (!request.picture.empty() && !request.picture.ends_with(".png")) {
    throw std::runtime_error("the picture's name must end in .png, unlike '" + request.picture + "'");
  }
  request.expected = arguments[optind];
  request.actual = arguments[optind + 1];
  return request;
}

void throwIfFailed(llvm::Error error) {
  if (error) throw std::runtime_error(llvm::toString(std::move(error)));
}

Array load(const std::string& path) {
  try {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error(std::strerror(errno));
    if (std::filesystem::is_directory(path)) throw std::runtime_error("it is a folder");
    return arrays::readNpy(file);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error("cannot read '" + path + "': " + error.what());
  }
}

/// Where two arrays differ, for a reader who has to find the cause alone.
void printDifferences(const Array& expected, const Array& actual, compare::Tolerance tolerance) {
  if (compare::Axes(expected.shape).shape != compare::Axes(actual.shape).shape) {
    std::cout << "  the shapes differ: " << spell(actual.shape) << " for " << spell(expected.shape) << '\n';
    return;
  }
  const compare::Ruler ruler(expected, actual, tolerance);
  const auto errorAt = [&](std::size_t index) {
    return std::fmin(std::abs(expected[index] - actual[index]), INFINITY);
  };
  std::size_t count = 0, worst = 0;
  for (std::size_t index = 0; index < expected.size(); ++index) {
    if (ruler.measure(index, actual[index]) == compare::Closeness::Match) continue;
    if (count++ == 0 || errorAt(index) > errorAt(worst)) worst = index;
  }
  arrays::Shape position = expected.shape;
  for (std::size_t axis = position.size(), rest = worst; axis-- > 0; rest /= expected.shape[axis]) {
    position[axis] = rest % expected.shape[axis];
  }
  std::cout << "  " << count << " of " << expected.size() << " values differ, most at " << spell(position) << ": "
            << spell(actual[worst], 9) << " for " << spell(expected[worst], 9) << '\n';
}

const char* headline(Verdict verdict) {
  switch (verdict) {
    case Verdict::Match:
      return "The arrays match.";
    case Verdict::OnlyRounding:
      return "The arrays differ only by rounding.";
    case Verdict::Explained:
      return "The arrays differ, and this explains it:";
    case Verdict::PartlyExplained:
      return "The arrays differ, and nothing explains all of it. This explains most:";
    case Verdict::AlikeImages:
      return "The arrays differ, and nothing explains it. They look alike: check the resize and the image decoder.";
    case Verdict::Unexplained:
      break;
  }
  return "The arrays differ, and nothing explains it.";
}

int run(const Request& request) {
  throwIfFailed(report::checkReplaceable("--picture", request.picture, report::Output::Picture));
  const Array expected = load(request.expected), actual = load(request.actual);
  std::cout << "expected  " << arrays::summary(expected) << "\nactual    " << arrays::summary(actual) << '\n';
  const compare::Explanation explanation = compare::explain(expected, actual, request.tolerance);
  std::cout << headline(explanation.verdict) << '\n';
  for (const std::string& fault : explanation.faults) std::cout << "  " << fault << '\n';
  if (explanation.verdict == Verdict::Unexplained || explanation.verdict == Verdict::AlikeImages) {
    printDifferences(expected, actual, request.tolerance);
  } else {
    const bool isPlain = explanation.verdict == Verdict::Match || explanation.verdict == Verdict::OnlyRounding;
    std::cout << (isPlain ? "Largest difference: " : "Largest difference left: ") << spell(explanation.remainder, 3)
              << '\n';
  }
  if (!request.picture.empty()) {
    const std::string png = arrays::encodePng(compare::drawDifference(expected, actual));
    throwIfFailed(report::writeAtomically(request.picture, png));
  }
  return explanation.verdict == Verdict::Match ? 0 : 1;
}

}  // namespace

int compareMain(std::span<char*> arguments) {
  try {
    const Request request = parseArguments(arguments);
    if (!request.wantsHelp) return run(request);
    std::cout << usage;
    return 0;
  } catch (const std::exception& error) {
    std::cout.flush();
    std::cerr << "tensorsan compare: " << error.what() << '\n';
    return 2;
  }
}

}  // namespace tensorsan
