// One call to a function that has no body here, and the interface of the libraries that model such calls.
#pragma once

#include <llvm/ADT/STLExtras.h>

#include "checker/analysis/machine.h"
#include "checker/analysis/sites.h"

namespace tensor_tidy {

struct Argument {
  Value value;  ///< A pointer to the argument, when it is an lvalue or an object.
  const Type* type = nullptr;
  bool isAddress = false;
  bool isMovable = false;
  bool isConst = false;
  const Expr* expr = nullptr;
};

using Names = std::initializer_list<llvm::StringRef>;

/// Lets a model run the user's code.
class Runner {
 public:
  virtual ~Runner() = default;
  /// Builds an object from arguments, as emplace and make_shared do.
  virtual void construct(PlaceId object, const Type& type, llvm::ArrayRef<Argument> arguments) = 0;
  /// Calls a function pointer, a function object or a pointer to one. None when the callee is unknown.
  virtual std::optional<Value> invoke(const Argument& callee, llvm::ArrayRef<Argument> arguments, PlaceId result) = 0;
  virtual Value callMethod(const Function& method, PlaceId object, llvm::ArrayRef<Argument> arguments,
                           PlaceId result) = 0;
  /// Checks a call that will happen on another thread, and leaves this path as it was.
  virtual void explore(const Argument& callee, llvm::ArrayRef<Argument> arguments) = 0;
  /// What a deleter frees when it is given that pointer; none when the deleter is unknown.
  virtual std::optional<std::vector<Release>> tryDeleter(const Argument& deleter, const Argument& pointer) = 0;
};

/// What one library's model knows of the unit as a whole.
class LibraryUnit {
 public:
  virtual ~LibraryUnit() = default;
  /// As LibraryModel::notice.
  virtual bool notice(const Function& function) = 0;
};

class Call {
 public:
  Call(Machine& machine, Runner& runner, const Function& function)
      : machine(machine), memory(machine.memory), solver(machine.solver), runner(runner), function(function) {}

  bool is(llvm::StringRef name) const { return function.name == name; }
  bool is(Names names) const { return llvm::is_contained(names, function.name); }
  bool isIn(llvm::StringRef scope) const { return function.scope == scope; }
  bool isIn(Names scopes) const { return llvm::is_contained(scopes, function.scope); }
  /// Whether the function is in that namespace, at any depth.
  bool isUnder(llvm::StringRef space) const;
  bool isConstructor() const { return function.kind == Function::Kind::Constructor; }
  bool hasSelf() const { return self != PlaceId::None; }

  std::size_t size() const { return arguments.size(); }
  const Type& type(std::size_t index) const { return *arguments[index].type; }
  /// The position of the argument for one of these parameters.
  std::optional<std::size_t> find(Names parameters) const;
  /// The position of the first argument of that class.
  std::optional<std::size_t> findOfType(llvm::StringRef className) const;
  bool isWritten(std::size_t index) const { return !arguments[index].expr || !arguments[index].expr->isDefault; }

  /// Where the argument is; a temporary when it is no object.
  PlaceId place(std::size_t index);
  Value value(std::size_t index);
  Poly number(std::size_t index) { return memory.number(value(index)); }
  Poly numberOr(Names parameters, const Poly& fallback);
  /// The pointer that the argument is or holds. An array decays.
  Pointer pointer(std::size_t index);
  std::optional<Shape> numbers(std::size_t index) { return machine.numbersIn(place(index), &type(index)); }
  /// The text of a literal, or of a string made from literals.
  std::optional<std::string> text(std::size_t index);
  /// Copies or moves the argument into an object of its own type.
  void passTo(PlaceId object, std::size_t index);

  /// These return true, for "modelled".
  bool returns(Value value);
  /// Returns the object: by reference, or as a copy.
  bool returnsObject(PlaceId object);
  bool returnsSelf() { return function.result->isAddress() ? returnsObject(self) : true; }
  /// Returns an object that the model has filled in.
  PlaceId resultObject();
  /// Reads every argument.
  void useArguments();
  /// The call reads or fills that many consecutive bytes at the argument, as file I/O does.
  bool transfersBytes(std::size_t index, const Poly& bytes, bool isWrite);
  /// The call may do anything that its signature allows, and keep what it is given if `mayKeep`.
  bool treatAsOpaque(bool mayKeep);

  Machine& machine;
  Memory& memory;
  Solver& solver;
  Runner& runner;
  const Function& function;
  LibraryUnit* unit = nullptr;  ///< Of the library that is being asked.
  const Expr* expr = nullptr;
  PlaceId self = PlaceId::None;
  Argument object;
  std::vector<Argument> arguments;
  /// Where a result of class type is built.
  PlaceId result = PlaceId::None;
  /// Any other result.
  std::optional<Value> returned;
};

class LibraryModel {
 public:
  virtual ~LibraryModel() = default;
  /// Says how one of its classes holds its elements.
  virtual void classify(Type&) const {}
  virtual bool readsCommentOf(const Function&) const { return false; }
  /// Sees each call in the unit. True when its caller is worth analysing.
  virtual bool notice(const Function&) { return false; }
  /// Whether a value of the type is one of a tensor library's objects.
  virtual bool owns(const Type&) const { return false; }
  /// Whether a call to the function, or a mention of the field, is a site.
  virtual SiteKind siteOf(const Function&) const { return SiteKind::None; }
  /// The functions whose name alone shows a site, in text that has no types: a template, or code that does not compile.
  virtual std::vector<std::pair<llvm::StringRef, SiteKind>> siteNames() const { return {}; }
  /// The enumerators that the model reads with Program::constant.
  virtual std::vector<llvm::StringRef> constants() const { return {}; }
  /// False leaves the call to the next library.
  virtual bool model(Call& call) = 0;
};

/// Whether a scope is that namespace or lies in it.
bool isUnder(llvm::StringRef scope, llvm::StringRef space);

}  // namespace tensor_tidy
