// What a check reports.
#pragma once

#include <string>
#include <vector>

#include "checker/analysis/polynomial.h"
#include "checker/ir/program.h"

namespace tensor_tidy {

struct Note {
  Location location = 0;
  std::string message;
  bool operator==(const Note&) const = default;
};

struct Edit {
  enum class Kind : std::uint8_t { InsertBefore, InsertAfter, Replace };
  Kind kind = Kind::Replace;
  SourceRange range;
  std::string text;
  SourceRange quoted = {};  ///< Source text that goes in front of `text`.
  bool operator==(const Edit&) const = default;
};

/// The calls that led to a point of the program. See Machine::callsOf.
enum class CallsId : std::uint32_t { None };

/// The call at the root of a fault. Findings about one fault share it.
struct Origin {
  Location location = 0;
  CallsId calls = CallsId::None;
  bool operator==(const Origin&) const = default;
};

/// What would mend the fault on the path that shows it. checker/fixes decides whether that is safe, and words it.
struct Remedy {
  enum class Kind : std::uint8_t {
    None,
    NameDtype,           ///< At the origin.
    CloneBorrow,         ///< At the origin.
    CloneResult,         ///< `expr` is returned.
    ContiguousOperand,   ///< `expr` hands out the pointer, within the statement that reads it.
    ContiguousVariable,  ///< `expr` hands out the pointer in `statement`, and it is read later.
    OwnShape,            ///< `variable` refers to numbers that die.
    AssignResult,        ///< `expr` is the call, and `operand` what it should change.
  };
  Kind kind = Kind::None;
  const Expr* expr = nullptr;
  const Expr* operand = nullptr;
  const Stmt* statement = nullptr;
  const Variable* variable = nullptr;
  bool isUnwritten = false;  ///< Nothing has written to the memory since it was allocated.
};

struct Finding {
  std::string check;
  Location location = 0;
  std::string message;
  std::vector<Note> notes = {};
  Origin origin = {};  ///< The finding's own place, when none is given.
  Location site = 0;   ///< The site that it is a fault of, when that is not the origin.
  Remedy remedy = {};
  Note advice = {};  ///< Shown when there is no fix.
  std::vector<Edit> fix = {};

  bool throws = false;  ///< The library answers it with an exception.
  /// The counts of loops that must reach their bounds for it to happen.
  std::vector<Symbol> sweeps = {};
  /// It rests on an index that is constant only because a loop's first turns are run one by one.
  bool needsUnrolledLoop = false;
};

}  // namespace tensor_tidy
