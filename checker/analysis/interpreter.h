// Runs one function on unknown arguments, along a few paths at once, and follows its calls into the user's code.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SetVector.h>

#include <map>

#include "checker/analysis/call.h"

namespace tensor_tidy {

/// What is shared by the runs on one unit.
struct UnitFacts {
  llvm::ArrayRef<LibraryModel*> libraries;
  llvm::DenseSet<const Function*> relevant;  ///< They reach a modelled call.
  llvm::DenseMap<const Function*, SiteKind> sites;
  llvm::DenseSet<const Stmt*> idle;
  Routes followed;  ///< Those that were run, in full precision, for a caller of the function.

  SiteKind siteOf(const Function& function) const { return sites.lookup(&function); }
};

class Widening;

class Interpreter final : public Runner {
 public:
  Interpreter(Machine& machine, UnitFacts& unit);

  /// False when the function was too much work to finish.
  bool analyse(const Function& function);

  void construct(PlaceId object, const Type& type, llvm::ArrayRef<Argument> arguments) override;
  std::optional<Value> invoke(const Argument& callee, llvm::ArrayRef<Argument> arguments, PlaceId result) override;
  Value callMethod(const Function& method, PlaceId object, llvm::ArrayRef<Argument> arguments, PlaceId result) override;
  void explore(const Argument& callee, llvm::ArrayRef<Argument> arguments) override;
  std::optional<std::vector<Release>> tryDeleter(const Argument& deleter, const Argument& pointer) override;

 private:
  using Scope = llvm::SmallSetVector<PlaceId, 8>;

  /// Where a jump leads: how many scopes are open there, and the paths that are on their way.
  struct Target {
    std::size_t depth = 0;
    States states;
  };

  struct Frame {
    struct Pending {
      std::map<std::string, Target> labels;  ///< Those ahead, in the open blocks.
      /// One for each open `try`; none where no handler does anything that matters.
      std::vector<std::optional<Target>> handlers;
    };

    const Function* function = nullptr;
    Key key = 0;
    PlaceId self = PlaceId::None;
    PlaceId result = PlaceId::None;
    llvm::DenseMap<const Variable*, PlaceId> variables = decltype(variables)();
    std::deque<Scope> scopes = {};
    States returns = {};
    Pending pending = {};
    llvm::SmallSetVector<PlaceId, 8> borrowers = {};
    std::size_t borrowersSeen = 0;
  };

  /// The paths that leave a statement, by how they leave it.
  struct Flow {
    States next = {};
    States breaks = {};
    States continues = {};
  };

  struct Branches {
    States taken;
    States skipped;
  };

  /// One loop's test and body, for any kind of loop.
  struct LoopParts {
    llvm::function_ref<bool()> test;
    llvm::function_ref<Flow(States, Key)> body;
    Location location;
    bool testsAfterBody;
    bool isOverList = false;  ///< Over a braced list, whose elements are all different.
  };

  /// The paths that leave a loop at the test, or in the body, of one iteration.
  struct Leaving {
    States exits;
    States returns;
  };

  /// A loop's first iterations.
  struct Unrolled {
    std::vector<States> rounds;  ///< The paths after each.
    std::vector<Leaving> leaving;
    bool hasEnded = false;  ///< No path goes on.
  };

  // interpreter.cpp
  std::size_t work() const { return steps_ + memory_.edits; }
  bool isOverBudget() const;
  ReasonId budgetReason();
  /// Gives each statement of the entry function some budget of its own, whatever those before it took.
  void topUpBudget(const Stmt& stmt);
  bool isExhausted() const;
  std::size_t pathLimit() const;
  void merge(States& states, Key context, std::size_t limit = SIZE_MAX);
  /// Runs an action as one full expression on each path, and sorts the paths by its result.
  Branches fork(States states, Key context, llvm::function_ref<bool()> action);
  States step(States states, Key context, llvm::function_ref<void()> action);
  States runBody(Frame& frame, const Body& body, State state);
  std::vector<PlaceId> borrowersThatOutliveFrame();
  void leaveFunction(Location location, const Expr* returned);
  States statesAfterConstruction(PlaceId object, const Type& type);
  Argument unknownArgument(const Variable& parameter);

  // statements.cpp
  Flow execute(const Stmt& stmt, States states, Key context, bool followsElse = false);
  States skipIdle(const Stmt& stmt, States states, Key context);
  Flow executeBlock(const Stmt& stmt, States states, Key context);
  void executeReturn(const Stmt& stmt, States states, Key context);
  Flow executeAll(llvm::ArrayRef<const Stmt*> statements, States states, Key context);
  void absorb(Flow& flow, Flow other, Key context);
  void destroyScope(const Scope& scope, Location end);
  void closeScope(Flow& flow, Location end, Key context);
  PlaceId declare(const Variable& variable);

  // branches.cpp
  Outcome::Kind kindOf(const Poly& condition) const;
  /// Takes one branch of a condition, and notes the outcome if nothing decided it.
  bool decide(const Expr& test);
  static void note(States& states, Outcome::Kind kind, Key test, Location location, std::size_t choice = 0);
  Flow executeIf(const Stmt& stmt, States states, Key context, bool followsElse);
  Flow executeSwitch(const Stmt& stmt, States states, Key context);

  // jumps.cpp
  /// Nothing is proved on these paths from here on.
  static void blur(llvm::MutableArrayRef<State> states, ReasonId reason);
  /// Makes the paths residual.
  static void setAside(States& states, ReasonId reason);
  void loseOpenLoans(const States& states, ReasonId reason);
  /// The paths are not followed further, so nothing that they could reach is proved.
  void drop(const States& states, ReasonId reason, bool mayGoBack);
  States leaveScopes(States states, std::size_t depth, Location where, Key context);
  void expectLabels(llvm::ArrayRef<const Stmt*> statements);
  void executeGoto(const Stmt& stmt, States states, Key context);
  States executeLabel(const Stmt& stmt, States states, Key context);
  void mayThrow(const Stmt& stmt, const States& states, Key context);
  bool expectsThrow(const Stmt& attempt) const;
  Flow executeTry(const Stmt& stmt, States states, Key context);

  // loops.cpp
  bool isRough() const;
  States executeLoop(const Stmt& stmt, States states, Key context);
  States executeForEach(const Stmt& stmt, States states, Key context);
  States iterate(const LoopParts& loop, States states, Key context);
  States iterateFrom(const LoopParts& loop, const State& entry, Key context);
  Unrolled unroll(const LoopParts& loop, const State& entry, Key context);
  /// Runs the iteration that stands for all later ones, from the widened `heads`, and returns the paths that leave.
  States iterateWidened(const LoopParts& loop, Widening& widening, const States& last, ReasonId reason, Key context,
                        States& heads);
  Branches testLoop(const LoopParts& loop, States states, Key context);
  States finishIteration(const LoopParts& loop, States states, Key context, States& exits);
  /// Whether the count takes every value that the loop's test allows.
  bool sweepsAll(const States& entered, const States& after, bool hasBreaks, const Poly& count) const;

  // expressions.cpp
  Value evaluate(const Expr& expr);
  Value evaluateInContext(const Expr& expr);
  void initialize(PlaceId object, const Expr& expr);
  void initializeAggregate(PlaceId object, const Expr& expr);
  PlaceId temporary(const Type* type, llvm::StringRef name = {});
  PlaceId placeOf(const Variable& variable);
  Pointer address(const Expr& expr) { return memory_.pointer(evaluate(expr), expr.type); }
  Poly truth(const Value& value);
  Value unknownOf(const Expr& expr);
  Value evaluateUnknown(const Expr& expr);
  Value evaluateMember(const Expr& expr);
  Value evaluateNew(const Expr& expr);
  Value convert(const Value& value, const Type& from, const Type& to);
  Value convertPointer(const Pointer& pointer, const Type& from, const Type& to);
  /// What an integer of that type holds after it is given the number.
  Poly narrow(const Poly& number, const Type& type);
  Value combine(Operator op, const Value& left, const Type& leftType, const Value& right, const Type& rightType);
  Value read(const Pointer& pointer, const Type* type);
  void write(const Pointer& pointer, const Type* type, Value value);
  void touch(const Pointer& pointer, const Type* type, bool isWrite);

  // calls.cpp
  Argument argumentFor(const Expr& expr);
  Value evaluateCall(const Expr& expr, PlaceId result);
  Value dispatch(Call& call);
  /// None when the call is followed.
  Reason::Kind obstacleTo(const Function& function) const;
  void follow(Call& call, const Body& body);
  PlaceId bind(const Variable& parameter, Call& call, std::size_t index);
  void transferObject(Call& call);
  void runDestructor(PlaceId object);

  // unfollowed_calls.cpp
  /// A reason whose sources are the callee, the arguments, and the branches around the call.
  ReasonId reasonFor(Reason::Kind kind, const Function* callee, PlaceId self, llvm::ArrayRef<Argument> arguments);
  /// Leaves the call to a library's model, or else takes it to do anything that its signature allows.
  Value summarise(Call& call, Reason::Kind kind);
  void callOpaque(Call& call);
  /// Havocs the globals, and the variables that escaped in a closure.
  void havocShared();
  /// Notes what the call was given or made, and no event accounts for.
  void accountFor(Call& call);
  std::optional<Key> questionAskedBy(Call& call);

  Machine& machine_;
  Memory& memory_;
  Solver& solver_;
  UnitFacts& unit_;
  std::vector<Frame*> frames_;
  Frame* frame_ = nullptr;
  Key iteration_ = 0;  ///< Names the innermost loop's current iteration.
  llvm::SmallVector<Key, 4> enclosingTests_;
  std::vector<PlaceId> temporaries_;
  std::vector<PlaceId> globals_;
  std::size_t steps_ = 0;
  std::size_t budget_ = 0;
  std::size_t callBudget_ = 0;  ///< For the call that the entry function is making.
  std::size_t limit_ = 0;
  llvm::DenseSet<const Stmt*> toppedUp_;
  int loopDepth_ = 0;
  std::size_t visitsBeforeLoops_ = 0;  ///< In the journal, when the outermost open loop began.
  int conversionDepth_ = 0;
};

}  // namespace tensor_tidy
