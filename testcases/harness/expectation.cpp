#include "testcases/harness/expectation.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

#include <algorithm>

namespace tensor_tidy::cases {
namespace {

Alternatives splitAlternatives(llvm::StringRef text, char separator = '|') {
  Alternatives names;
  for (const llvm::StringRef name : llvm::split(text, separator)) names.insert(name.trim().str());
  return names;
}

void placeWaiting(Expectation& expectation, unsigned line) {
  for (Marker& marker : expectation.markers) marker.line = marker.line == 0 ? line : marker.line;
  for (Claim& claim : expectation.claims) claim.line = claim.line == 0 ? line : claim.line;
}

}  // namespace

bool Expectation::expectsError() const {
  return std::ranges::any_of(markers, [](const Marker& marker) { return marker.severity == "error"; });
}

Expectation readExpectation(std::string_view source) {
  static const llvm::Regex directive("// *(error|warning|proved|unknown|run|checker|fix): *(.*)$");
  Expectation expectation;
  unsigned number = 0;
  for (llvm::StringRef line : llvm::split(source, '\n')) {
    ++number;
    line = line.trim();
    llvm::SmallVector<llvm::StringRef, 3> match;
    if (directive.match(line, &match)) {
      const llvm::StringRef key = match[1];
      const llvm::StringRef value = match[2];
      if (key == "run") {
        expectation.outcomes = splitAlternatives(value);
      } else if (key == "checker") {
        llvm::SmallVector<llvm::StringRef> options;
        llvm::SplitString(value, options);
        expectation.checkerOptions.assign(options.begin(), options.end());
      } else if (key == "fix") {
        expectation.fixRequired = value == "required";
      } else if (key == "proved" || key == "unknown") {
        expectation.claims.push_back({0, key.str(), splitAlternatives(value, ',')});
      } else if (value.starts_with("tensor-")) {
        expectation.markers.push_back({0, key.str(), splitAlternatives(value)});
      }
    }
    // A marker on a line of its own belongs to the next line of code.
    if (!line.empty() && !line.starts_with("//")) placeWaiting(expectation, number);
  }
  placeWaiting(expectation, number);
  return expectation;
}

}  // namespace tensor_tidy::cases
