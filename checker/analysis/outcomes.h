// The branches that a path took with nothing to decide them. They say whether the path is known to happen.
#pragma once

#include <llvm/ADT/ArrayRef.h>

#include <memory>
#include <vector>

#include "checker/analysis/symbols.h"

namespace tensor_tidy {

/// One way that one test went. docs/analysis.md has an example of each kind that is no evidence.
struct Outcome {
  enum class Kind : std::uint8_t {
    Input,          ///< Of the entry function's arguments, a loop's count or the machine that it runs on.
    Opaque,         ///< Of a value from code that is not followed.
    Inexact,        ///< Of a value that the program fixes, and that the analysis has lost.
    DefensiveTest,  ///< A callee finds a size to be zero, or a pointer null.
    DispatchArm,    ///< A `case` that a macro wrote.
    MissingElse,    ///< An integer matches none of the values that an `if` chain or a `switch` lists.
    GuardCall,      ///< A branch does nothing but call a function with no body, and that returns.
    Assertion,      ///< A function with no body is given `condition` alone, and returns.
    Caught,         ///< A handler that expects an exception is entered, though nothing was seen to throw.
  };

  Kind kind = Kind::Input;
  Key test = 0;  ///< The same on every path that runs the test, in one iteration and one chain of calls.
  Poly condition = {};
  std::size_t choice = 0;
  Location location = 0;
  Key statement = 0;                         ///< The branch statement that the test is a part of.
  llvm::SmallVector<Key, 4> enclosing = {};  ///< Those that it is nested in.
  /// It stands for several ways that were merged, such as those on which `a && b` fails. No constraint says which.
  bool isDisjunction = false;
};

/// The latest outcomes of one path, oldest first. It is cheap to copy.
class Outcomes {
 public:
  using Entry = std::shared_ptr<const Outcome>;

  llvm::ArrayRef<Entry> all() const { return list_ ? llvm::ArrayRef(*list_) : llvm::ArrayRef<Entry>(); }
  /// Whether one is a copy of the other.
  bool isSameAs(const Outcomes& other) const { return list_ && list_ == other.list_; }
  /// How this path went at that test, or null.
  const Outcome* find(Key test) const;
  bool contains(const Outcome& outcome) const;
  void add(Outcome outcome);
  /// Those that both paths took.
  friend Outcomes join(const Outcomes& a, const Outcomes& b);
  /// For the path that stands for both: as `join`, with one more outcome if the two are not all the ways from there.
  friend Outcomes merge(const Outcomes& a, const Outcomes& b);

 private:
  std::shared_ptr<const std::vector<Entry>> list_;
};

/// The functions, objects and symbols that a value was worked out from.
std::vector<Key> sourcesOf(const Symbols& symbols, const Poly& value);
inline Key sourceKey(Symbol symbol) { return keyOf(symbol, 's'); }

/// Whether a test that the constraints cannot express, such as `isValid(i)` or `i % n == 0`, may bound the counter.
bool mayBound(const Symbols& symbols, const Outcomes& outcomes, Symbol counter);

}  // namespace tensor_tidy
