// What the analysis tells the checks. Views in events have what the path knows filled in.
#pragma once

#include <functional>

#include "checker/analysis/places.h"

namespace tensor_tidy {

struct Release {
  Pointer pointer;
  Allocator allocator = Allocator::Unknown;
  Location location = 0;
};

/// A view is laid over raw memory.
struct Wrap {
  Pointer memory;
  View view;
  bool namesType = true;
  /// The size that the caller states apart from the shape.
  std::optional<Poly> statedBytes = {};
  /// The distance between rows that the caller states in bytes; zero when there is none.
  Poly rowBytes = 0;
  std::vector<Release> deleterReleases = {};
  const Expr* data = nullptr;  ///< How the pointer is written.
  /// The edits that would make the call name another element type.
  std::function<std::vector<Edit>(Element)> nameType = {};
  /// The edit that would convert the result back to the default type.
  std::optional<Edit> convertBack = {};
};

/// The memory behind a view, a pointer or an array reference is read or written.
struct Use {
  Value value;
  PlaceId holder = PlaceId::None;
};

/// A library object is used through a reference.
struct ObjectUse {
  PlaceId object;
};

/// Memory is reached through a raw pointer that was taken from a view.
struct Access {
  Pointer pointer;
  const Type* as = nullptr;
  std::optional<Poly> bytes = {};  ///< Known when consecutive bytes are touched.
  bool isWrite = false;
  bool isOnHost = true;
  Shape companions = {};  ///< The numbers that a function is given along with the pointer.
  /// Of consecutive bytes: as for a sum or a fill, or where a RawCopy says what the order must match.
  bool isInAnyOrder = false;
};

/// A view's memory is asked for as a C++ type.
struct TypedAccess {
  View view;
  const Type* as;
  std::string accessor;
  bool isChecked = true;  ///< The library throws on another type.
};

struct RawCopy {
  Pointer to;
  Pointer from;
  Poly bytes;
  bool isOnHost = true;
  const Expr* count = nullptr;  ///< How the number of bytes is written.
};

struct Write {
  View view;
  std::string operation;
};

/// A function ends, and a value that borrows lives on.
struct Escape {
  Value value;
  PlaceId holder;
  bool isReturned;
  const Expr* returned;
};

/// Views are kept side by side, or combined.
struct Samples {
  View earlier;
  View later;
};

/// An image's pixels are given another shape without being moved.
struct Relabel {
  Shape image;
  View view;
};

/// A header over outside memory is given as an output that does not fit it, so the output goes elsewhere.
struct Misfit {
  View header;
  View output;
};

/// A view hands out a raw pointer to its memory.
struct Lend {
  Pointer pointer;
};

/// A borrow, or a raw pointer, goes where the analysis does not see its uses.
struct Lost {
  Location site;
  bool isPointer = false;
};

/// A site is run, and its library's model can say nothing of it.
struct Unjudged {
  Location site;
};

struct Destruction {
  PlaceId place;
};

/// A dynamically typed value is converted or indexed.
struct Conversion {
  std::string method;
  Location modelCall = 0;  ///< Set when the value is a model's result.
  bool isGuarded = false;
  std::string actual = {};  ///< Set when the value is known to be of another kind.
  std::string advice = {};
  bool isUnset = false;             ///< It still is as it was constructed.
  bool fits = false;                ///< The value is known to be of the kind that is asked for.
  ReasonId doubt = ReasonId::None;  ///< Why its kind is not known.
};

struct TupleIndex {
  std::int64_t index;
  std::int64_t size;
};

struct ModelInput {
  std::string model;
  std::size_t position = 0;
  std::optional<View> tensor = {};
  Element expected = Element::Unknown;
  bool takesInt32 = false;
  /// Both are set when they are known to differ.
  std::string givenKind = {};
  std::string expectedKind = {};
};

/// A model whose signature is known is called. ModelInput and ModelArity say what is wrong with the call.
struct ModelCall {
  bool kindsFit = false;  ///< The number of inputs, and the kind of each, are known to be right.
  bool dtypesFit = false;
};

struct ModelArity {
  std::string model;
  std::size_t given;
  std::size_t least;
  std::size_t most;
};

/// A tensor that still has the element type of a borrow is used in a way that shows which type the program wants.
struct TypeWanted {
  Location lineage;
  bool isFloat;  ///< Otherwise any type will do, or the memory's own.
};

struct Bitwise {
  std::string op;
  Element operand;
  Location location;
  bool isMask;            ///< The operand holds only 0 and 1, or the result is used as if it did.
  bool isTested = false;  ///< The result is used as true or false. Wider integers are also complemented for their bits.
};

/// The result of an operation that leaves its operand unchanged is dropped.
struct Discard {
  std::string operation;
  const Expr* call;
  const Expr* operand;
  bool isOfAPart;  ///< The operation is applied to a part of the operand.
};

class Machine;

class Observer {
 public:
  virtual ~Observer() = default;
  virtual void on(const Machine&, const Wrap&) {}
  virtual void on(const Machine&, const Use&) {}
  virtual void on(const Machine&, const ObjectUse&) {}
  virtual void on(const Machine&, const Access&) {}
  virtual void on(const Machine&, const TypedAccess&) {}
  virtual void on(const Machine&, const RawCopy&) {}
  virtual void on(const Machine&, const Write&) {}
  virtual void on(const Machine&, const Escape&) {}
  virtual void on(const Machine&, const Samples&) {}
  virtual void on(const Machine&, const Relabel&) {}
  virtual void on(const Machine&, const Misfit&) {}
  virtual void on(const Machine&, const Lend&) {}
  virtual void on(const Machine&, const Lost&) {}
  virtual void on(const Machine&, const Unjudged&) {}
  virtual void on(const Machine&, const ModelCall&) {}
  virtual void on(const Machine&, const Destruction&) {}
  virtual void on(const Machine&, const Conversion&) {}
  virtual void on(const Machine&, const TupleIndex&) {}
  virtual void on(const Machine&, const ModelInput&) {}
  virtual void on(const Machine&, const ModelArity&) {}
  virtual void on(const Machine&, const TypeWanted&) {}
  virtual void on(const Machine&, const Bitwise&) {}
  virtual void on(const Machine&, const Discard&) {}
};

}  // namespace tensor_tidy
