// Decides whether a fault happens on a path that is known to be taken.
#pragma once

#include "checker/analysis/outcomes.h"

namespace tensor_tidy {

/// What all the paths through one statement have in common.
struct Arrivals {
  Outcomes shared;
  bool hasMainPath = false;  ///< One of them is not residual.
  /// Those that are not, as far as a fault's witnesses could match them all.
  llvm::SmallVector<Outcomes, 2> mainPaths = {};
};

/// A path on which a fault shows.
struct Witness {
  Outcomes outcomes;
  ReasonId residual = ReasonId::None;
  std::vector<Key> failedAssertions = {};
  const Arrivals* arrivals = nullptr;
  bool throws = false;  ///< The library answers the fault with an exception.
};

struct Feasibility {
  /// From the weakest claim to the strongest.
  enum class Kind : std::uint8_t {
    Doubtful,  ///< The path may be impossible.
    Latent,    ///< It needs something of the caller that nothing shows to happen.
    Manifest,
  };
  Kind kind = Kind::Manifest;
  std::string condition = {};  ///< What the fault needs, such as "this arm of the dispatch is taken".
  Location location = 0;
  bool needsSomeArguments = false;  ///< Other arguments of the entry function get to the statement with no fault.
};

/// The strongest claim that any of the witnesses of one fault supports.
Feasibility feasibilityOf(const Symbols& symbols, llvm::ArrayRef<Witness> witnesses);

}  // namespace tensor_tidy
