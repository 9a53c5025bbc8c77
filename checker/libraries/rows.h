// What a library's functions do to memory, as rows that are matched by signature. docs/libraries.md describes them.
#pragma once

#include <llvm/ADT/StringMap.h>

#include "checker/analysis/call.h"
#include "checker/libraries/identity.h"

namespace tensor_tidy {

/// An argument's position, or one of these.
using Operand = int;
constexpr Operand kSelf = -1;
constexpr Operand kResult = -2;
constexpr Operand kNoOperand = -3;

struct Effect {
  enum class Kind : std::uint8_t {
    Owns,         ///< The subject gets a buffer of its own, with the product of `sizes` as its number of elements.
    Views,        ///< The subject is laid over the pointer `from`, with the shape `sizes`.
    PointsInto,   ///< The result points at the subject's first element, or at the one with the index `from`.
    Size,         ///< The result is the subject's number of elements.
    Allocates,    ///< The result, or `*subject`, points at a new block with the product of `sizes` as its bytes.
    Frees,        ///< The block that the subject points at is freed.
    Invalidates,  ///< The subject's buffer is freed, and it gets another.
    Refills,      ///< The subject's elements are overwritten.
    Reads,        ///< The memory that the subject borrows is read.
    Keeps,        ///< The subject holds `from` until the function is next called.
    Maps,         ///< Both the host and a GPU can reach the memory that the subject points at.
    Describes,    ///< The result spells a dtype or a device, so a test of it shows nothing.
    NeverReturns,
  };
  Kind kind;
  Operand subject = kSelf;
  Operand from = kNoOperand;
  std::vector<Operand> sizes = {};
  Allocator allocator = Allocator::Unknown;
};

/// Models a call that effects cannot express. False leaves the call to the next row.
using Handler = bool (*)(Call&);

/// With neither effects nor a handler, the call changes nothing, and its result is unknown.
struct Action {
  Action() = default;
  Action(Effect effect) : effects{std::move(effect)} {}
  Action(std::vector<Effect> effects) : effects(std::move(effects)) {}
  template <std::convertible_to<Handler> Code>
  Action(Code code) : handler(code) {}

  std::vector<Effect> effects;
  Handler handler = nullptr;
};

struct Row {
  /// Classes and namespaces, with spaces between them. `::` is the global one, `a::...` is `a` and all within it, and
  /// `<sequence>`, `<map>`, `<owner>`, `<span>`, `<iterator>` and `<array>` are the classes with that role.
  llvm::StringRef scopes;
  /// Functions and fields, or `(constructor)`, `(conversion)`, `(field)` and `(transfer)`, which is a copy or a move.
  /// `...` is any function that is no transfer, and `is...` one that starts so.
  llvm::StringRef names;
  /// With commas between them: `integer`, `pointer`, `iterator`, `object`, `any` or a class. A last `...` allows more.
  /// Where overloads differ only in their result, `-> pointer` after them asks for that kind.
  llvm::StringRef parameters;
  Action action = {};
  SiteKind site = SiteKind::None;
  /// The name alone shows the site, in text that has no types.
  bool isNameTelling = false;
};

using Rows = std::vector<Row>;

inline Rows joined(std::initializer_list<Rows> parts) {
  Rows all;
  for (const Rows& part : parts) llvm::append_range(all, part);
  return all;
}

/// Whether one word of Row::scopes covers the class or namespace.
bool coversScope(llvm::StringRef pattern, llvm::StringRef scope);
/// The class whose role decides what a method does; null for a free function.
const Type* receiverOf(const Call& call);
/// False when the operands are not as the effect needs them, which leaves the call opaque.
bool apply(const Effect& effect, Call& call);

/// Finds a library's rows for a call. The most exact is tried first, wherever it is written.
class RowIndex {
 public:
  explicit RowIndex(const Rows& rows);

  /// Visits the rows that match until one visit returns true.
  bool anyFor(const Call& call, llvm::function_ref<bool(const Row&)> visit) const;
  bool anyFor(const Function& function, llvm::function_ref<bool(const Row&)> visit) const;
  /// Names each row with an effect on an argument that it does not promise, or with the signature of another.
  std::vector<std::string> flaws() const;

 private:
  struct Entry {
    const Row* row;
    llvm::StringRef scope;
    llvm::StringRef prefix;
    llvm::SmallVector<llvm::StringRef, 2> parameters;
    bool allowsMore;
    llvm::StringRef result;
  };
  using Entries = std::vector<Entry>;

  bool anyFor(const Function& function, const Type* receiver, std::size_t count,
              llvm::function_ref<const Type&(std::size_t)> typeAt, llvm::function_ref<bool(const Row&)> visit) const;

  llvm::StringMap<Entries> byName_;
  Entries wildcards_;
};

}  // namespace tensor_tidy
