// Watches each wrap on all paths and for all callers, since a fix there changes it for all of them.
#pragma once

#include <map>

#include "checker/analysis/machine.h"

namespace tensor_tidy {

class Wraps final : public Observer {
 public:
  void on(const Machine& machine, const Wrap& wrap) override;
  void on(const Machine& machine, const Use& use) override;
  void on(const Machine& machine, const Write& write) override;
  void on(const Machine& machine, const TypeWanted& wanted) override;

  /// Each is empty when some path needs the wrap as it is.
  std::vector<Edit> nameDtype(Location site) const;
  /// `isRefilled` says that the fault is the very refill that a copy would no longer see.
  std::vector<Edit> appendClone(Location site, bool isRefilled) const;
  bool mayBeCopied(Location site) const;

 private:
  struct Facts {
    Flat<Element> held;
    std::vector<Edit> nameDtype;
    std::optional<Edit> convertBack;
    SourceRange call;
    /// Whether the result should be converted to float, as the program had it. The first use that shows it decides.
    std::optional<bool> wantsFloats;
    bool needsAlias = false;  ///< It fills its buffer, or follows it.
    bool seesRefill = false;  ///< It is used after its owner wrote to the buffer.
    bool viewsOutsideMemory = false;
  };

  Facts* find(Location site);

  std::map<Location, Facts> facts_;
};

}  // namespace tensor_tidy
