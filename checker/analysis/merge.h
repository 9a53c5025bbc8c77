// Keeps the number of paths small by merging those that differ least.
#pragma once

#include "checker/analysis/memory.h"

namespace tensor_tidy {

class Machine;

/// Merges paths whose memory is the same, and then the closest ones until at most `limit` are left, besides one
/// residual path. Where merged paths disagree, nothing is known.
void mergePaths(Machine& machine, States& states, std::size_t limit, Key context);

/// The view with its rank and its memory, but with sizes and strides of which nothing is known.
View withUnknownSizes(const Machine& machine, View view, Unknown identity);

/// Whether the place is alive in the state.
bool existsIn(const Places& places, const State& state, PlaceId place);

}  // namespace tensor_tidy
