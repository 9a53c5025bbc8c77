// A view whose memory has died, and the report for using it.
#pragma once

#include "runtime/core/stack_trace.h"
#include "runtime/core/view.h"

namespace tensorsan {

enum class Death { Freed, Reallocated, Unmapped, LeftScope, Earlier };

struct DeadView {
  View view;
  Death death = Death::Freed;
  const Stack* borrowed = nullptr;
  const Stack* died = nullptr;
};

/// Also uncovers the memory, since the use goes ahead.
void reportUse(const DeadView& dead);

}  // namespace tensorsan
