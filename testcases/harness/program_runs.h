// Builds programs, as few times as their joining allows, and runs them.
#pragma once

#include <map>

#include "testcases/harness/case.h"

namespace tensor_tidy::cases {

struct Ran {
  int status = 0;
  std::string output;
  /// Why the run says nothing about the program: it did not build, or tensorsan ended with a wrong status.
  std::string trouble;
};

struct Recipe {
  std::string name;  ///< Of the folder for its shared files.
  Command flags;
  /// What goes before the program, for one run each. Correct and faulty programs have their own.
  std::vector<Command> correctLaunchers, faultyLaunchers;
};

/// For each program, a run for each launcher.
using Runs = std::map<const Program*, std::vector<Ran>>;

Runs buildAndRun(const std::vector<const Program*>& programs, const Recipe& recipe, const Settings& settings);

/// With the flags of `tensorsan --cxxflags`, once, under tensorsan.
Recipe sanitizedRecipe(const Settings& settings);

/// With no special flags, plain and then under tensorsan. A faulty program's reports are suppressed.
Recipe differentialRecipe(const Settings& settings);

}  // namespace tensor_tidy::cases
