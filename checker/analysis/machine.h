// The current path, as library models and checks see it.
#pragma once

#include <llvm/ADT/SetVector.h>

#include "checker/analysis/decisions.h"
#include "checker/analysis/events.h"
#include "checker/analysis/journal.h"
#include "checker/analysis/memory.h"
#include "checker/analysis/options.h"

namespace tensor_tidy {

class Machine {
 public:
  Machine(const Program& program, const AnalysisOptions& options, llvm::ArrayRef<Observer*> observers)
      : program(program), options(options), observers_(observers) {
    memory.onLost = [this](Location site, bool isPointer) { emit(Lost{site, isPointer}); };
  }
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;

  template <typename Event>
  void emit(const Event& event) {
    noteJudged(event);
    if (state.hasEnded || releases) return;
    for (Observer* observer : observers_) observer->on(*this, event);
  }

  /// Follows both branches where the path does not decide the condition.
  bool branch(const Poly& condition);
  /// Whether the user deploys on that kind of device; none when nobody said.
  std::optional<bool> deploysOn(std::int64_t device) const;

  /// Reads the memory of every view and array reference within the object.
  void use(PlaceId object);
  /// Visits each view, array reference and raw pointer within the object that borrows.
  void forEachBorrow(PlaceId object, llvm::function_ref<void(const Value&, PlaceId)> visit);
  /// The path is not followed further, though it still holds borrows.
  void loseOpenLoans();
  /// Shows an object to code that is not followed, which may keep what it owns and change what it may write.
  void expose(PlaceId object, bool mayWrite, bool mayKeep, int depth = 0);
  /// Notes that the object is now an element of a container.
  void keep(PlaceId element);
  void release(const Pointer& pointer, Allocator allocator);
  /// Completes the view with the memory that it borrows, and tells the checks. An owner in `borrow` is used for memory
  /// from outside that has no other name.
  View wrap(Wrap wrap, Borrow borrow);
  /// Notes that a plain buffer now holds all the elements of a view, in their order.
  void noteContents(const Pointer& to, const Pointer& from, const Poly& bytes);
  /// A copy of memory that was filled by hand has the same unknown order.
  void inheritOrder(const View& copy, const View& original);
  /// Gives the view a new buffer, which it owns.
  void allocate(View& view);
  /// A view of which nothing is known, the same for the same identity.
  View unknownView(const Family& family, Unknown identity);
  /// The number of elements, which is a symbol of its own when the shape is not known.
  Poly countOf(const View& view) const {
    if (view.shape) return productOf(*view.shape);
    return solver.resolve(symbols.markDimension(symbols.get(view.shapeKey.part("count"), kNonNegative)));
  }
  /// After a write that is not known to keep it a mask, anything may stand for true.
  Truth truthIn(const View& view) const;
  /// A symbol of its own when the type is not known.
  Poly elementBytesOf(const View& view) const;
  /// The elements from one row of an image to the next, which is a symbol of its own when rows may be padded.
  Poly rowStrideOf(const View& image) const;
  /// Whether the elements lie in order with no gaps, which is a symbol of its own when the strides are not known.
  Poly contiguityOf(const View& view) const;
  void noteStridesRead(const View& view) { memory.edit(view.buffer).order.stridesAreRead = true; }
  /// Gives another kind of reason to what the current call leaves unknown from here on, such as a model's result.
  void blame(Reason::Kind kind) { symbols.reasons.current = withKind(kind); }
  /// The current reason, with another kind.
  ReasonId withKind(Reason::Kind kind);
  /// Why `subject` is not known, in words.
  std::string explain(ReasonId reason, const std::string& subject) const {
    return symbols.reasons[reason].explain(program, subject);
  }
  /// The same, by the first symbol in the value that has a reason. A symbol with a name stands in for the subject.
  std::string explain(const Poly& value, const std::string& subject) const;
  CallsId addCall(CallsId callers, Location location, const Function& callee);
  /// Each call's place, with the name of its function. Outermost first.
  std::vector<Note> callsOf(CallsId calls) const;
  /// Innermost first.
  std::vector<const Function*> calleesOf(CallsId calls) const;
  /// A raw pointer to the start of the view that `handle` holds.
  Pointer pointerInto(const View& view, PlaceId handle, const Expr* object, bool followsStrides = false,
                      Element claimed = Element::Unknown);
  Pointer pointerTo(const Function& function);
  Poly isNonNull(const Pointer& pointer);
  Poly isNonEmpty(const View& view) const;
  /// Pointer arithmetic and comparisons, in elements of `target`.
  Value applyToPointer(Operator op, const Pointer& pointer, const Type* target, const Value& other);
  /// The numbers in a container, an array reference or an array, when its length is known.
  std::optional<Shape> numbersIn(PlaceId list, const Type* type);
  std::optional<Shape> numbersAt(const Pointer& first, const Poly& count, const Type* element);
  /// The elements of a container, an array reference or an array.
  std::optional<Span> elementsOf(PlaceId range, const Type* type);

  const Program& program;
  const AnalysisOptions& options;
  Symbols symbols;
  Places places;
  State state;
  KeySource keys;
  Solver solver{symbols, state, keys};
  Memory memory{places, symbols, state, keys};

  /// The checks get a const machine, and write only to this.
  mutable Journal journal{*this};

  const Function* entry = nullptr;
  const Function* function = nullptr;  ///< The one that is running.
  Decisions* decisions = nullptr;
  const Stmt* statement = nullptr;
  /// Names the full expression that is running, in this iteration and this chain of calls. All paths agree on it.
  Key context = 0;
  CallsId currentCalls = CallsId::None;
  /// The innermost `try` whose body is running, and whether it is there to catch a fault on purpose.
  const Stmt* trying = nullptr;
  bool expectsThrow = false;
  /// The sites that events have spoken of since the current call began.
  llvm::SmallVector<Location, 4> judged;
  /// The variables that a closure has captured by reference, and that code which is not followed can therefore change.
  llvm::SmallSetVector<PlaceId, 4> captured;
  /// While set, code is only being tried out: it reports nothing, and what it frees is listed here.
  std::vector<Release>* releases = nullptr;

 private:
  struct CallRecord {
    CallsId callers;
    Location location;
    const Function* callee;
  };

  void noteJudged(const Pointer& pointer) {
    if (pointer.source) judged.push_back(pointer.source->site);
  }
  template <typename Event>
  void noteJudged(const Event& event) {
    if constexpr (llvm::is_one_of<Event, Wrap, Lend, Conversion, ModelCall>::value) judged.push_back(memory.location);
    if constexpr (std::is_same_v<Event, Wrap>) noteJudged(event.memory);
    if constexpr (std::is_same_v<Event, Access>) noteJudged(event.pointer);
    if constexpr (std::is_same_v<Event, RawCopy>) noteJudged(event.from), noteJudged(event.to);
  }
  void exposeValue(const Value& value, const Place& holder, bool mayWrite, bool mayKeep, int depth);
  /// Notes that the deleter frees the memory, so that a second owner shows.
  void handOver(const Wrap& wrap);

  std::vector<CallRecord> calls_;
  std::unordered_map<Key, CallsId> callsByKey_;
  /// The record that each borrow, and all views of it, keep alive.
  llvm::SetVector<PlaceId> loans_;
  llvm::ArrayRef<Observer*> observers_;
};

}  // namespace tensor_tidy
