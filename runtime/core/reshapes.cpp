#include "runtime/core/reshapes.h"

#include "runtime/core/contents.h"
#include "runtime/core/report.h"
#include "runtime/core/state.h"
#include "runtime/core/wording.h"

namespace tensorsan {
namespace {

constinit thread_local View wrappedPicture;

}  // namespace

void noteWrappedPicture(const View& view, const MemoryFacts& facts) {
  for (const auto& [picture, bounds, provesType, provesLayout] : facts.owners.all()) {
    if (!isPicture(picture) || picture.sizes[2] == 1 || picture.data != view.data) continue;
    wrappedPicture = provesLayout && elementCount(view) == elementCount(picture) ? picture : View();
  }
}

bool hasWrappedPicture() { return wrappedPicture.rank != 0; }

void checkReshape(const View& from, const View& to) {
  if (!confusesPlanes(from, to, wrappedPicture)) return;
  const Bypass bypass;
  const Stack* here = captureStack();
  // A Mat may have been filled with planes, and then its copies hold planes too.
  const View picture = wrappedPicture;
  View planes{.data = picture.data, .type = picture.type};
  for (const int axis : {2, 0, 1}) planes.addDimension(picture.sizes[axis], 0);
  packStrides(planes);
  if (MemoryFacts(picture.data).mayRead(picture) && isLaidOutAs(planes, picture)) return;
  report({kind::kLayoutMismatch,
          spell(from) + " is reshaped to " + spell(to) + ", which mixes up the channels and pixels of the " +
              spell(picture),
          "a reshape moves no element: use permute()",
          {{"reshaped", here}}});
}

}  // namespace tensorsan
