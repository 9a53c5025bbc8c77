// The options of tensor-tidy.
#pragma once

#include <llvm/Support/Error.h>

#include <optional>
#include <string>
#include <vector>

#include "checker/report/writers.h"

namespace tensor_tidy::driver {

/// Every path is absolute.
struct CommandLine {
  enum class Action { Check, Fix, Diff, Help, Version, ListChecks, Explain };
  Action action = Action::Check;
  std::string explained;

  std::string workingFolder;
  std::vector<std::string> paths;  ///< Empty only if there is a database, all of whose files are meant.
  std::vector<std::string> excluded;
  std::string database;
  std::optional<std::vector<std::string>> flags;  ///< After "--".
  std::vector<std::string> extraArguments;
  std::vector<std::string> extraArgumentsBefore;
  std::string torch;

  std::string configFile;
  std::string config;
  std::optional<std::string> checks;
  std::optional<std::string> warningsAsErrors;
  std::optional<std::string> headerFilter;
  std::optional<std::string> excludeHeaderFilter;
  std::vector<std::string> devices;
  std::vector<std::string> models;

  report::Format format = report::Format::Text;
  report::Level failOn = report::Level::Error;
  bool failsOnUnknown = false;
  bool listsSites = false;
  bool allowIncomplete = false;
  bool allowNoChecks = false;
  std::string baseline;
  std::string writeBaseline;
  std::string changedSince;
  std::string exportFixes;

  unsigned jobs = 0;
  unsigned timeoutSeconds = 0;
  unsigned cacheMegabytes = 0;
  bool noCache = false;
  bool quiet = false;
  bool verbose = false;
  std::optional<bool> colour;
};

llvm::Expected<CommandLine> parseCommandLine(std::vector<const char*> words);

const char* helpText();

}  // namespace tensor_tidy::driver
