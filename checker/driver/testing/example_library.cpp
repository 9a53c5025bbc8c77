// A library that only the tests know, described with data alone. new_library_test.py has its header.
#include "checker/libraries/descriptor.h"

namespace tensor_tidy {
namespace {

LibraryDescriptor describeLattice() {
  using enum Effect::Kind;
  return {.name = "Lattice",
          .scopes = "lattice::...",
          .headers = {.main = "lattice/grid.h",
                      .trees = {{"lattice", "grid.h"}},
                      .includes = "lattice/",
                      .switchWords = "lattice",
                      .mentions = "lattice"},
          .installation = {.includeFolders = "include", .variables = "Lattice_DIR"},
          .rows = {
              {"lattice::Store", "(constructor)", "integer", Effect{Owns, kSelf, kNoOperand, {0}}},
              {"lattice::Store", "cells", "", Effect{PointsInto}},
              {"lattice::Store", "count", "", Effect{Size}},
              {"lattice::Store", "regrow", "integer", Effect{Invalidates, kSelf, kNoOperand, {0}}},
              {"lattice::Store", "load", "", Effect{Refills}},
              {"lattice::Grid", "(constructor)", "pointer, integer, integer", Effect{Views, kSelf, 0, {1, 2}},
               SiteKind::Wrap},
              {"lattice::Solver", "attach", "lattice::Grid", Effect{Keeps, kSelf, 0}},
              {"lattice::Solver", "solve", "", Effect{Reads}},
              {"lattice", "reserve", "integer", Effect{Allocates, kResult, kNoOperand, {0}, Allocator::Malloc}},
              {"lattice", "discard", "pointer", Effect{Frees, 0}},
              {"lattice", "giveUp", "", Effect{NeverReturns, kResult}},
          }};
}

[[maybe_unused]] const bool kIsAdded = (addLibrary(describeLattice()), true);

}  // namespace
}  // namespace tensor_tidy
