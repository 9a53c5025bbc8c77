// What a program's comments say should happen to it in the checker and at run time.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace tensor_tidy::cases {

/// Names written as `a|b`, any of which is right.
using Alternatives = std::set<std::string>;

struct Marker {
  unsigned line = 0;
  std::string severity;
  Alternatives checks;
};

/// What a `proved:` or `unknown:` comment says of the sites on its line.
struct Claim {
  unsigned line = 0;
  std::string verdict;
  Alternatives properties;  ///< Or "all".
};

struct Expectation {
  std::vector<Marker> markers;
  std::vector<Claim> claims;
  /// Empty when the program has no `run:` comment.
  Alternatives outcomes;
  std::vector<std::string> checkerOptions;
  bool fixRequired = false;

  bool runs() const { return !outcomes.contains("never"); }
  bool expectsError() const;
};

Expectation readExpectation(std::string_view source);

}  // namespace tensor_tidy::cases
