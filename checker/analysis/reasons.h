// Why something is not known. Every unknown value, and every path that is merged or dropped, names one of these.
#pragma once

#include <llvm/ADT/SmallVector.h>

#include <deque>
#include <unordered_map>

#include "checker/analysis/key.h"
#include "checker/ir/program.h"

namespace tensor_tidy {

enum class ReasonId : std::uint32_t {
  None,
  Outside,  ///< Stands in where the analysis has no better reason than that other code holds the value too.
};

/// Sources that stand for the object which the entry function is called on, and for any one field of it.
constexpr Key kWholeObject = 1;
constexpr Key kSomeMember = 2;

/// Whether values from the two sources may be correlated. Two fields of that object vary apart.
constexpr bool mayBeRelated(Key a, Key b) {
  return a == b ? a != kSomeMember : std::min(a, b) == kWholeObject && std::max(a, b) == kSomeMember;
}

struct Reason {
  enum class Kind : std::uint8_t {
    None,
    Parameter,
    Object,  ///< The one that the entry function is called on.
    Member,  ///< A field of that object.
    Global,
    NoBody,
    Indirect,  ///< A virtual call, or one through a pointer.
    Library,
    Model,
    Broken,
    Unmodelled,
    Description,  ///< Text that spells a dtype or a device.
    Merge,
    Loop,
    Budget,
    Recursion,
    Jump,
    Exception,
    Presumption,  ///< Code that is not followed is taken to leave a value alone, or to repeat an answer.
  };

  Kind kind = Kind::None;
  llvm::StringRef name = {};  ///< Of the function or the variable. It lives as long as the program.
  Location location = 0;
  /// The functions and objects that the value was worked out from. Two values that share one may be correlated.
  llvm::SmallVector<Key, 4> sources = {};

  bool isOfAnInput() const { return kind >= Kind::Parameter && kind <= Kind::Global; }
  /// Whether the program fixes the value, and only the analysis does not know it. A test on it may never pass.
  bool hidesAFact() const { return kind == Kind::Merge || kind == Kind::Loop || kind == Kind::Description; }
  /// Such as "'n' comes from 'readHeader', which has no body here".
  std::string explain(const Program& program, const std::string& subject) const;
};

class Reasons {
 public:
  Reasons() : reasons_(static_cast<std::size_t>(ReasonId::Outside) + 1) {}

  ReasonId add(Reason reason);
  const Reason& operator[](ReasonId id) const { return reasons_[static_cast<std::size_t>(id)]; }

  /// What is being run. It is the reason for whatever becomes unknown meanwhile, so library models need not say.
  ReasonId current = ReasonId::Outside;

 private:
  std::deque<Reason> reasons_;
  std::unordered_map<Key, ReasonId> byKey_;
};

/// A value that nothing is known of, except that copies of it are equal.
struct Unknown {
  Key key = 0;
  ReasonId reason = ReasonId::None;
  bool fromCaller = false;
  bool fromArgument = false;  ///< From the caller, but not through `this`.
  bool isConst = false;       ///< The path first reached it through a pointer or reference to const.

  template <typename Part>
  Unknown part(const Part& name) const {
    return {keyOf(key, name), reason, fromCaller, fromArgument, isConst};
  }
  bool operator==(const Unknown& other) const {
    return std::tie(key, fromCaller, fromArgument, isConst) ==
           std::tie(other.key, other.fromCaller, other.fromArgument, other.isConst);
  }
};

/// Either of two reasons, the same in both orders.
inline ReasonId join(ReasonId a, ReasonId b) {
  return a == ReasonId::None ? b : b == ReasonId::None ? a : std::min(a, b);
}

}  // namespace tensor_tidy
