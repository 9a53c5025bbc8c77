// The three things that a worker process does with Clang.
#pragma once

#include <llvm/Support/Error.h>

#include "checker/driver/cache/store.h"
#include "checker/driver/parse/reach.h"

namespace tensor_tidy::driver {

/// What a unit is parsed with, beyond its flags and its text.
struct Amendments {
  Macros switches;  ///< Taken as defined, since the unit's tensor code lies behind them.
  /// What the unit's missing headers, or another version of its libraries, would probably have brought.
  std::string standIns;
  std::vector<report::Edit> repairs;
  std::vector<report::Note> gaps;           ///< Those of the text as it was before any repair.
  std::vector<report::Note> compileErrors;  ///< Likewise.
  size_t droppedSites = SIZE_MAX;           ///< In the last parse.
};

struct Scan {
  Reach reach;
  /// False only if neither the unit nor a header of it names a tensor library or, with a header missing, a site.
  bool mayUseTensors = true;
  Amendments amendments;
  Dependencies dependencies;
};

/// Follows the directives alone, and enters neither the standard library nor the tensor libraries.
llvm::Expected<Scan> scanUnit(const Unit& unit, HeaderIndex* headers);

/// `flags` gives the language; the recipe gives macros and folders.
llvm::Expected<Preamble> buildPreamble(const PreambleRecipe& recipe, const Flags& flags, const Store& store);

struct Outcome {
  UnitReport report;
  Dependencies dependencies;
  std::string preamble;  ///< The last of the chain that was used, if any.
};

/// With a chain, it also fails if the unit might mean something else without it.
/// Adds to the repairs in `amendments` if another parse would keep more of the code.
llvm::Expected<Outcome> analyseUnit(Unit unit, HeaderIndex* headers, Amendments& amendments, const PreambleChain& chain,
                                    const Store& store);

}  // namespace tensor_tidy::driver
