// What the values in memory say. They may spare a view that contradicts a declaration, and never accuse one.
// The caller makes sure that the view can be read, and holds a Bypass. Large buffers are sampled.
#pragma once

#include "runtime/core/view.h"

namespace tensorsan {

/// A hash of the memory under `view`, never 0.
uint64_t fingerprint(const View& view);

/// Whether the values make sense as the view's type and not as the `declared` one, as when a buffer of words carries
/// floats.
bool holdsBitsOf(const View& view, ElementType declared);

/// Whether the values form an image that is twice as smooth in the view's shape as in the picture's, as when the
/// program has filled a Mat with planes, or column by column.
bool isLaidOutAs(const View& view, const View& picture);

}  // namespace tensorsan
