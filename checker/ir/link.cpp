#include "checker/ir/link.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringMap.h>

#include <functional>
#include <unordered_map>

#include "checker/ir/members.h"

namespace tensor_tidy {
namespace {

class Linker {
 public:
  Linker(Program& program, const Program& other) : program_(program), other_(other) {
    program.ownLocations = std::min(program.ownLocations, static_cast<Location>(program.positions.size()));
    program.constants.insert(other.constants.begin(), other.constants.end());
    for (Type& type : program.types) {
      if (type.identity != 0) types_.try_emplace(type.identity, &type);
    }
    for (Function& function : program.functions) {
      if (isLinkable(function)) functions_.try_emplace(function.usr, &function);
    }
    for (Variable& variable : program.variables) {
      if (!variable.usr.empty()) variables_.try_emplace(variable.usr, &variable);
    }
  }

  void run() {
    for (const Function* function : other_.definitions) {
      if (isLinkable(*function) && functions_.contains(function->usr)) counterpart(*function);
    }
    for (const Variable& variable : other_.variables) {
      if (variables_.contains(variable.usr)) counterpart(variable);
    }
    // A list, and no recursion, since a chain of calls may be as long as the unit.
    while (!pending_.empty()) pending_.pop_back_val()();
    for (const Function* function : other_.definitions) {
      if (defined_.contains(function)) program_.definitions.push_back(counterpart(*function));
    }
  }

 private:
  /// Makes a member that was copied from the other program refer to this one.
  template <typename T>
  void adopt(T& member) {
    if constexpr (std::is_pointer_v<T>) {
      if (member) member = counterpart(*member);
    } else if constexpr (std::same_as<T, Location>) {
      member = counterpart(member);
    } else if constexpr (HasMembers<T>) {
      forEachMember(member, [&](auto&... parts) { (adopt(parts), ...); });
    } else if constexpr (requires { member.data(); } && !std::same_as<T, std::string>) {
      for (auto& element : member) adopt(element);
    }
  }

  Location counterpart(Location location) {
    if (location == 0) return 0;
    const auto [known, isNew] = locations_.try_emplace(location, program_.positions.size());
    if (!isNew) return known->second;
    Position& position = program_.positions.emplace_back(other_.positions[location]);
    const auto [file, isNewFile] = files_.try_emplace(position.file, program_.files.size());
    if (isNewFile) program_.files.push_back(other_.files[position.file]);
    position.file = file->second;
    return known->second;
  }

  template <typename Node>
  const Node* counterpart(const Node& theirs) {
    if (const void* known = nodes_.lookup(&theirs)) return static_cast<const Node*>(known);
    Node* ours = sharedWith(theirs);
    const bool isCopied = !ours || saysMore(theirs, *ours);
    if (!ours) ours = &std::get<std::deque<Node>&>(tablesOf(program_)).emplace_back();
    nodes_[&theirs] = ours;
    if (isCopied) {
      overwrite(*ours, theirs);
      pending_.push_back([this, ours] { adopt(*ours); });
    }
    return ours;
  }

  static std::nullptr_t sharedWith(const auto&) { return nullptr; }
  Variable* sharedWith(const Variable& theirs) { return variables_.lookup(theirs.usr); }
  Function* sharedWith(const Function& theirs) {
    Function* ours = isLinkable(theirs) ? functions_.lookup(theirs.usr) : nullptr;
    if (ours) ours->isOverridden |= theirs.isOverridden;
    return ours;
  }
  Type* sharedWith(const Type& theirs) {
    const auto found = types_.find(theirs.identity);
    if (found == types_.end()) return nullptr;
    // Macros, or headers that are missing, may give one name two definitions.
    const Type& ours = *found->second;
    const bool sizesAgree = ours.size == theirs.size || ours.size == 0 || theirs.size == 0;
    return sizesAgree && ours.kind == theirs.kind && ours.name == theirs.name ? found->second : nullptr;
  }

  static bool saysMore(const auto&, const auto&) { return false; }
  static bool saysMore(const Variable& theirs, const Variable& ours) { return theirs.initializer && !ours.initializer; }
  static bool saysMore(const Function& theirs, const Function& ours) { return theirs.body && !ours.body; }
  /// A class that this unit only declares.
  static bool saysMore(const Type& theirs, const Type& ours) {
    return ours.kind == Type::Kind::Record && ours.size == 0 && ours.fields.empty() && ours.methods.empty() &&
           (theirs.size != 0 || !theirs.fields.empty());
  }

  static void overwrite(auto& ours, const auto& theirs) { ours = theirs; }
  static void overwrite(Variable& ours, const Variable& theirs) {
    const bool isWritten = ours.isWritten || theirs.isWritten;
    ours = theirs;
    ours.isWritten = isWritten;
  }
  void overwrite(Function& ours, const Function& theirs) {
    const bool isOverridden = ours.isOverridden || theirs.isOverridden;
    ours = theirs;
    ours.isOverridden = isOverridden;
    if (theirs.body) defined_.insert(&theirs);
  }

  Program& program_;
  const Program& other_;
  std::unordered_map<std::uint64_t, Type*> types_;
  llvm::StringMap<Function*> functions_;
  llvm::StringMap<Variable*> variables_;
  llvm::DenseMap<const void*, const void*> nodes_;
  llvm::DenseMap<Location, Location> locations_;
  llvm::DenseMap<std::uint32_t, std::uint32_t> files_;
  llvm::DenseSet<const Function*> defined_;
  llvm::SmallVector<std::function<void()>> pending_;
};

}  // namespace

void link(Program& program, const Program& other) { Linker(program, other).run(); }

}  // namespace tensor_tidy
