// Keeps a run's children watched when a launcher replaces LD_PRELOAD, or gives them an environment of its own.
#pragma once

namespace tensorsan {

/// Does nothing without a runner.
void watchChildren();

}  // namespace tensorsan
