// The small language that the front end lowers C++ to. Every lvalue evaluates to a pointer to its object.
// A program is closed: its nodes point only at each other, so it outlives Clang's AST and can be stored.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "checker/ir/element.h"
#include "checker/ir/source_range.h"

namespace tensor_tidy {

struct Body;
struct Expr;
struct Function;
struct Type;

struct Field {
  std::string name;
  const Type* type = nullptr;
  bool isSettled = false;             ///< Nothing but a constructor can change it.
  const Expr* initializer = nullptr;  ///< The value that the class itself gives a settled field.
};

struct Type {
  enum class Kind : std::uint8_t { Unknown, Void, Integer, Float, Pointer, Reference, Array, Record, Function };
  /// How a library class holds its `target`.
  enum class Role : std::uint8_t { Plain, Sequence, Map, UniqueOwner, SharedOwner, Span, Iterator };

  Kind kind = Kind::Unknown;
  Role role = Role::Plain;
  std::string name;  ///< Qualified, without template arguments.
  std::string spelling;
  std::uint64_t identity = 0;  ///< The same in every unit. Zero for a type that only this unit can name.
  std::int64_t size = 0;
  bool isUnsigned = false;
  /// The first and last enumerator of a user's enumeration that has no gaps.
  std::optional<std::pair<std::int64_t, std::int64_t>> enumerators;
  /// The one type of number that an object of this type is made of.
  Element element = Element::Unknown;
  const Type* target = nullptr;
  bool targetIsConst = false;
  std::int64_t count = 0;  ///< An array's length; 0 when it is not constant.
  std::vector<const Type*> arguments;
  std::vector<std::int64_t> numberArguments;
  std::vector<const Type*> bases;
  std::vector<Field> fields;  ///< With inherited ones. Empty for a library class that hides its state.
  bool isUser = false;
  /// A field of this type keeps what a constructor gave it, unless the unit shows otherwise.
  bool isSetting = false;
  bool endsProgram = false;     ///< Its destructor never returns, as with a fatal log message.
  bool hasOwnTransfer = false;  ///< The user wrote how it is copied or moved.
  bool isClosure = false;
  /// Growing a vector copies such an object, and destroys the old one, because its move may throw or does not exist.
  bool isCopiedWhenRelocated = false;
  /// The constructors, destructor and methods of a user's class, less those that copy, move or are deleted.
  std::vector<const Function*> methods;

  bool isObject() const { return kind == Kind::Record || kind == Kind::Array; }
  bool isBool() const { return kind == Kind::Integer && element == Element::Bool; }
  bool isAddress() const { return kind == Kind::Pointer || kind == Kind::Reference; }
  /// The distance between elements of this type; never zero, so that they stay apart.
  std::int64_t stride() const { return size > 0 ? size : 1; }
  /// What a reference refers to, or else this type.
  const Type* bare() const { return kind == Kind::Reference ? target : this; }
  /// This class or the base class of that name, or null.
  const Type* as(llvm::StringRef className) const {
    if (name == className) return this;
    for (const Type* base : bases) {
      if (const Type* found = base->as(className)) return found;
    }
    return nullptr;
  }
  std::vector<const Function*> constructors() const;
  const Function* destructor() const;
  /// The one method of that name, or null.
  const Function* method(llvm::StringRef methodName) const;
  /// What a virtual call to the method runs on an object of this type. Null when no class here overrides it.
  const Function* overriderOf(const Function& virtualMethod) const;
  /// What an integer of this type holds after it is given that value.
  std::int64_t wrapped(std::int64_t value) const;
};

struct Variable {
  std::string name;
  std::string usr;  ///< Of a user's global that other units can name.
  const Type* type = nullptr;
  Location location = 0;
  SourceRange typeRange;  ///< Empty when the type is deduced or shared with other variables.
  bool isConst = false;
  bool isStatic = false;
  bool isWritten = false;  ///< Some mention of it may change it.
  bool isResult = false;   ///< Built in the caller's result, so it survives the return.
  std::int64_t mentions = 0;
  const Expr* initializer = nullptr;
};

struct Function {
  enum class Kind : std::uint8_t { Free, Method, Constructor, Destructor, Conversion, Field };
  enum class Transfer : std::uint8_t { None, Copy, Move };

  Kind kind = Kind::Free;
  Transfer transfer = Transfer::None;  ///< Of a constructor or an assignment from its own class.
  std::string name;
  std::string scope;  ///< The class or namespace that declares it.
  std::string usr;    ///< Clang's name for a user's function, which is the same in every unit.
  const Type* owner = nullptr;
  const Type* result = nullptr;
  std::vector<Field> parameters;
  std::size_t requiredParameters = 0;
  std::vector<const Type*> templateArguments;
  std::vector<std::int64_t> numberArguments;
  /// The comment on the line above a library function's definition.
  std::string comment;
  Location location = 0;
  bool isUser = false;
  bool isConst = false;
  bool isForRvalues = false;
  bool isDefaulted = false;
  bool hasOnlyLocalCallers = false;  ///< It is internal to the unit, or lies beside main.
  bool neverReturns = false;
  bool neverThrows = false;
  bool isVariadic = false;
  bool isVirtual = false;
  bool isOverridden = false;     ///< By a method that the unit defines or calls.
  bool isInstantiation = false;  ///< Of a template, or a part of one.
  bool isInHeader = false;
  std::string declaredIn;  ///< The file of its first declaration, for a user's function with no body here.
  std::vector<const Function*> overridden;
  std::vector<std::size_t> lenders;  ///< The parameters that are marked [[clang::lifetimebound]].
  const Body* body = nullptr;        ///< Null for library code, and for a function that is defined elsewhere.
};

enum class Operator : std::uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  ShiftLeft,
  ShiftRight,
  And,
  Or,
  Xor,
};

struct Expr {
  enum class Kind : std::uint8_t {
    Unknown,   ///< Unmodelled or invalid code, which may change whatever its operands reach.
    Number,    ///< `number`, with an enumerator's name in `text`.
    Text,      ///< A string literal, or the typeid of a type.
    Zero,      ///< Zero or null.
    Function,  ///< The address of `function`.
    Variable,  ///< `number` counts the mentions of the variable so far.
    This,
    Member,  ///< The field `text` of operand 0. A library's field also has `function`.
    Load,
    Decay,  ///< From an array to its first element.
    Alias,  ///< The value of operand 0 as another type, as with & and *.
    Convert,
    Binary,
    Assign,
    Update,  ///< Compound assignment and increments. `number` is 1 when the old value is the result.
    Conditional,
    Comma,
    Call,       ///< A method's object is operand 0. With no `function`, operand 0 is the callee.
    Aggregate,  ///< The fields or elements in order.
    Temporary,  ///< `number` is 1 when it lives to the end of the scope, 2 when for ever.
    List,       ///< An initializer list over the array operand 0.
    New,        ///< Operand 0 initialises the object, or with `number` 1 is the array's length.
    Delete,     ///< `number` is 1 for an array.
    Throw,
  };

  Kind kind = Kind::Unknown;
  Operator op = Operator::Add;
  bool isLvalue = false;
  bool isMovable = false;
  bool isConst = false;
  bool isDefault = false;  ///< A default argument.
  bool isVirtual = false;
  bool isAddressTaken = false;  ///< The operand of &, which is not read.
  bool isDiscarded = false;     ///< A whole statement, written outside any macro.
  bool isBroken = false;        ///< It does not compile.
  bool isExplicit = false;      ///< A cast, or a construction that names its class.
  bool isBraced = false;        ///< A construction that is written as a list.
  const Type* type = nullptr;
  std::int64_t number = 0;
  std::optional<double> fraction;  ///< A literal that is no whole number.
  std::string text;
  std::string parameterName;  ///< The by-value parameter that this object becomes.
  const Variable* variable = nullptr;
  const Function* function = nullptr;
  std::vector<const Expr*> operands;
  Location location = 0;
  SourceRange range;
};

struct Stmt {
  enum class Kind : std::uint8_t {
    Block,
    Evaluate,
    Declare,
    Initialize,  ///< Builds the field `field` of this object from `value`, or with no field a base.
    If,          ///< The children are the two branches.
    Loop,        ///< The children are the body and the step.
    ForEach,     ///< `variable` refers to each element of `value` in turn.
    Switch,      ///< The children run in order, from the matching Case.
    Case,        ///< With no `value`, the default.
    Try,         ///< The body, then the handlers.
    Break,
    Continue,
    Return,
    Goto,  ///< To the Label with the same `label`.
    Label,
    Stop,  ///< Control goes where it cannot be followed: a computed goto, a coroutine, or code that is nested too
           ///< deeply.
  };

  Kind kind = Kind::Block;
  bool testsAfterBody = false;
  bool coversAll = false;  ///< A switch has a case for each enumerator.
  bool isInBlock = false;  ///< Another statement can be written before it.
  bool isFromMacro = false;
  std::string label;
  const Expr* value = nullptr;
  const Variable* variable = nullptr;
  Field field;
  std::vector<const Stmt*> children;
  SourceRange range;
};

struct Body {
  std::vector<const Variable*> parameters;
  const Stmt* statement = nullptr;
  std::vector<const Function*> callees;
  std::size_t size = 0;  ///< The number of expressions.
  bool isTooDeep = false;
};

/// A name in the user's functions, in text that did not become an expression.
struct UnreadName {
  std::string name;
  Location location = 0;
  bool isInTemplate = false;  ///< Otherwise it is in code that does not compile.
};

/// One translation unit, and what has been linked into it from others.
struct Program {
  Program() = default;
  Program(Program&&) noexcept = default;
  Program& operator=(Program&&) noexcept = default;

  std::optional<std::int64_t> constant(llvm::StringRef name) const;
  bool isImported(Location location) const { return location >= ownLocations; }
  bool isImported(const Function& function) const { return isImported(function.location); }
  /// "line 12", or "line 12 of util.h" outside the unit's source.
  std::string lineOf(Location location) const;
  /// What to do about code at that place which does not compile.
  std::string remedyAt(Location location) const;

  // Every node lives in one of these, and its position there is its id.
  std::deque<Type> types;
  std::deque<Function> functions;
  std::deque<Variable> variables;
  std::deque<Expr> expressions;
  std::deque<Stmt> statements;
  std::deque<Body> bodies;

  /// The user's functions, instantiations and lambdas that have a body, in the order of the source.
  std::vector<const Function*> definitions;
  std::vector<std::string> files;                  ///< Absolute. The first is the unit's source.
  std::vector<Position> positions = {Position()};  ///< By Location.
  Location ownLocations = UINT32_MAX;              ///< Those from here on came from other units.
  /// The enumerators that the libraries' models asked for, as the headers in use define them.
  std::map<std::string, std::int64_t, std::less<>> constants;
  /// The mentions of functions that make a site.
  std::vector<UnreadName> unreadNames;
  std::string missingHeader;  ///< The first, if any: the likely cause of the code that does not compile.
};

}  // namespace tensor_tidy
