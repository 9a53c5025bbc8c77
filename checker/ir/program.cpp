#include "checker/ir/program.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>
#include <llvm/Support/Path.h>

namespace tensor_tidy {
namespace {

bool overrides(const Function& method, const Function& base) {
  return llvm::any_of(method.overridden,
                      [&](const Function* parent) { return parent == &base || overrides(*parent, base); });
}

}  // namespace

std::vector<const Function*> Type::constructors() const {
  std::vector<const Function*> found;
  llvm::copy_if(methods, std::back_inserter(found),
                [](const Function* function) { return function->kind == Function::Kind::Constructor; });
  return found;
}

const Function* Type::destructor() const {
  const auto found = std::ranges::find(methods, Function::Kind::Destructor, &Function::kind);
  return found == methods.end() ? nullptr : *found;
}

const Function* Type::method(llvm::StringRef methodName) const {
  const auto isNamed = [&](const Function* function) { return function->name == methodName; };
  return llvm::count_if(methods, isNamed) == 1 ? *llvm::find_if(methods, isNamed) : nullptr;
}

const Function* Type::overriderOf(const Function& virtualMethod) const {
  for (const Function* candidate : methods) {
    if (overrides(*candidate, virtualMethod)) return candidate;
  }
  for (const Type* base : bases) {
    if (const Function* found = base->overriderOf(virtualMethod)) return found;
  }
  return nullptr;
}

std::int64_t Type::wrapped(std::int64_t value) const {
  if (kind != Kind::Integer || size == 0 || size >= 8) return value;
  const auto bits = static_cast<unsigned>(size * 8);
  const std::uint64_t low = static_cast<std::uint64_t>(value) & llvm::maskTrailingOnes<std::uint64_t>(bits);
  const bool hasNoSign = isUnsigned || element == integerElement(size, /*isUnsigned=*/true) || element == Element::Bool;
  return hasNoSign ? static_cast<std::int64_t>(low) : llvm::SignExtend64(low, bits);
}

std::string Program::lineOf(Location location) const {
  const Position& position = positions[location];
  const std::string line = "line " + std::to_string(position.line);
  return position.file == 0 ? line : line + " of " + llvm::sys::path::filename(files[position.file]).str();
}

std::string Program::remedyAt(Location location) const {
  return missingHeader.empty() || isImported(location) ? "supply its headers and flags"
                                                       : "supply the missing header '" + missingHeader + "'";
}

std::optional<std::int64_t> Program::constant(llvm::StringRef name) const {
  const auto found = constants.find(std::string_view(name));
  return found == constants.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace tensor_tidy
