// One pass over the project: every finding that the configuration, the baseline and the change leave to report.
#pragma once

#include <llvm/Support/Error.h>

#include <map>

#include "checker/driver/cache/store.h"
#include "checker/driver/command_line.h"
#include "checker/driver/project/configuration.h"

namespace tensor_tidy::driver {

struct GateResult {
  std::vector<report::Finding> findings;                  ///< Sorted, and each once.
  std::vector<report::Site> sites;                        ///< Sorted, and each once.
  std::map<std::string, std::vector<report::Note>> gaps;  ///< By the source that was not fully analysed.
  /// Likewise, the missing headers and compile errors that cost no site.
  std::map<std::string, std::vector<report::Note>> harmlessGaps;
  std::vector<std::string> failures;  ///< Why code or a model went wholly unchecked, which no option accepts.
  std::map<std::string, report::Note> withheldFixes;  ///< By file, the compile error that its fixes would bring.
  unsigned files = 0;
  unsigned filesWithoutTensors = 0;
  unsigned filesFromCache = 0;
  unsigned inBaseline = 0;
};

llvm::Expected<GateResult> checkProject(const CommandLine& arguments, Configuration& configuration, const Cache& cache);

}  // namespace tensor_tidy::driver
