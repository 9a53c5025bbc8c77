#include "runtime/core/dead_view.h"

#include "runtime/core/quarantine.h"
#include "runtime/core/report.h"
#include "runtime/core/state.h"
#include "runtime/core/wording.h"

namespace tensorsan {

void reportUse(const DeadView& dead) {
  const Bypass bypass;
  const auto& [view, death, borrowed, died] = dead;
  uncover(view.data);
  struct Words {
    const char *event, *title;
  };
  static constexpr Words kWords[] = {{"was freed", "freed"},
                                     {"was reallocated", "reallocated"},
                                     {"was unmapped", "unmapped"},
                                     {"left its scope", ""},
                                     {"died, which was before the borrow", ""}};
  const Words& words = kWords[static_cast<int>(death)];
  report(
      {kind::kDanglingBuffer,
       spell(view) + " is used after its buffer " + words.event,
       "copy the data while the buffer lives, with clone() where there is one, or keep its owner for as long as the " +
           std::string(view.noun),
       {{"used", captureStack()}, {"borrowed", borrowed}, {words.title, died}}});
}

}  // namespace tensorsan
