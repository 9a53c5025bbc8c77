#include "checker/libraries/rows.h"

#include <llvm/ADT/StringExtras.h>

#include <set>

namespace tensor_tidy {
namespace {

constexpr llvm::StringLiteral kMore = "...";

llvm::StringRef roleOf(const Type& type) {
  switch (type.role) {
    case Type::Role::Sequence:
      return "<sequence>";
    case Type::Role::Map:
      return "<map>";
    case Type::Role::UniqueOwner:
    case Type::Role::SharedOwner:
      return "<owner>";
    case Type::Role::Span:
      return "<span>";
    case Type::Role::Iterator:
      return "<iterator>";
    case Type::Role::Plain:
      break;
  }
  return type.kind == Type::Kind::Array ? "<array>" : "";
}

bool isOfKind(const Type& type, llvm::StringRef kind) {
  if (kind == "any") return true;
  if (kind == "integer") return type.kind == Type::Kind::Integer;
  if (kind == "object") return type.isObject();
  if (kind != "pointer" && kind != "iterator") return type.as(kind);
  // An array that is forwarded, as by emplace_back, has not decayed yet.
  return type.kind == Type::Kind::Pointer || (type.kind == Type::Kind::Array && type.name.empty()) ||
         (kind == "iterator" && type.role == Type::Role::Iterator);
}

llvm::StringRef lookupNameOf(const Function& function) {
  if (function.transfer != Function::Transfer::None) return "(transfer)";
  if (function.kind == Function::Kind::Constructor) return "(constructor)";
  return function.kind == Function::Kind::Conversion ? "(conversion)" : llvm::StringRef(function.name);
}

}  // namespace

llvm::SmallVector<llvm::StringRef> wordsOf(llvm::StringRef list) {
  constexpr llvm::StringLiteral kOperator = "operator ";
  llvm::SmallVector<llvm::StringRef> words;
  while (!(list = list.ltrim()).empty()) {
    words.push_back(list.take_front(list.find(' ', list.starts_with(kOperator) ? kOperator.size() : 0)));
    list = list.drop_front(words.back().size());
  }
  return words;
}

bool coversScope(llvm::StringRef pattern, llvm::StringRef scope) {
  if (pattern.consume_back("::...")) return isUnder(scope, pattern);
  return scope == (pattern == "::" ? "" : pattern);
}

const Type* receiverOf(const Call& call) {
  const Type* owner = call.function.owner;
  const Type* type = call.isConstructor() ? owner : call.object.type;
  // A class that derives from a container has methods of its own.
  const bool isOwnMethod =
      type && owner && type->isUser && owner->role == Type::Role::Plain && type->role != Type::Role::SharedOwner;
  return isOwnMethod ? owner : type;
}

RowIndex::RowIndex(const Rows& rows) {
  for (const Row& row : rows) {
    const auto [parameters, result] = row.parameters.split("->");
    Entry entry{&row, {}, {}, {}, parameters.rtrim().ends_with(kMore), result.ltrim()};
    llvm::SplitString(parameters, entry.parameters, ", ");
    if (entry.allowsMore) entry.parameters.pop_back();
    const auto scopes = wordsOf(row.scopes);
    for (llvm::StringRef name : wordsOf(row.names)) {
      Entries& entries = name.consume_back(kMore) ? wildcards_ : byName_[name];
      entry.prefix = &entries == &wildcards_ ? name : "";
      for (const llvm::StringRef scope : scopes) entries.emplace_back(entry).scope = scope;
    }
  }
  const auto vagueness = [](const Entry& entry) {
    const bool isNamespace = entry.scope.ends_with(kMore);
    return std::tuple(-std::ssize(entry.prefix), isNamespace, entry.scope.starts_with("<"),
                      isNamespace ? -std::ssize(entry.scope) : 0,
                      llvm::count(entry.parameters, "any") - std::ssize(entry.parameters), entry.allowsMore,
                      -std::ssize(entry.parameters), entry.row);
  };
  const auto isMoreExact = [&](const Entry& a, const Entry& b) { return vagueness(a) < vagueness(b); };
  for (auto& named : byName_) llvm::sort(named.second, isMoreExact);
  llvm::sort(wildcards_, isMoreExact);
}

bool RowIndex::anyFor(const Function& function, const Type* receiver, std::size_t count,
                      llvm::function_ref<const Type&(std::size_t)> typeAt,
                      llvm::function_ref<bool(const Row&)> visit) const {
  const llvm::StringRef role = receiver ? roleOf(*receiver) : "";
  const auto takes = [&](const Entry& entry) {
    const bool isInScope =
        coversScope(entry.scope, function.scope) || entry.scope == role || (receiver && entry.scope == receiver->name);
    if (!isInScope || !llvm::StringRef(function.name).starts_with(entry.prefix)) return false;
    if (entry.allowsMore ? count < entry.parameters.size() : count != entry.parameters.size()) return false;
    for (const auto [index, kind] : llvm::enumerate(entry.parameters)) {
      if (!isOfKind(typeAt(index), kind)) return false;
    }
    return (entry.result.empty() || isOfKind(*function.result, entry.result)) && visit(*entry.row);
  };
  const auto anyNamed = [&](llvm::StringRef name) {
    const auto found = byName_.find(name);
    return found != byName_.end() && llvm::any_of(found->second, takes);
  };
  if (anyNamed(lookupNameOf(function))) return true;
  if (function.kind == Function::Kind::Field) return anyNamed("(field)");
  return function.transfer == Function::Transfer::None && llvm::any_of(wildcards_, takes);
}

bool RowIndex::anyFor(const Call& call, llvm::function_ref<bool(const Row&)> visit) const {
  const auto typeAt = [&](std::size_t index) -> const Type& { return call.type(index); };
  return anyFor(call.function, call.function.isUser ? nullptr : receiverOf(call), call.size(), typeAt, visit);
}

bool RowIndex::anyFor(const Function& function, llvm::function_ref<bool(const Row&)> visit) const {
  const auto typeAt = [&](std::size_t index) -> const Type& { return *function.parameters[index].type->bare(); };
  return anyFor(function, nullptr, function.parameters.size(), typeAt, visit);
}

std::vector<std::string> RowIndex::flaws() const {
  std::vector<std::string> found;
  std::set<std::string> signatures;
  const auto inspect = [&](llvm::StringRef name, const Entry& entry) {
    const std::string signature = (entry.scope + "::" + name + "(" + entry.row->parameters + ")").str();
    if (!signatures.insert(signature).second) found.push_back(signature + " has two rows");
    const auto isMissing = [&](Operand operand) { return operand >= std::ssize(entry.parameters); };
    for (const Effect& effect : entry.row->action.effects) {
      if (isMissing(effect.subject) || isMissing(effect.from) || llvm::any_of(effect.sizes, isMissing))
        found.push_back(signature + " names an argument that it may lack");
    }
  };
  for (const auto& named : byName_) {
    for (const Entry& entry : named.second) inspect(named.first(), entry);
  }
  for (const Entry& entry : wildcards_) inspect((entry.prefix + kMore).str(), entry);
  return found;
}

}  // namespace tensor_tidy
