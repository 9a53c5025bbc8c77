#include "checker/analysis/linkage.h"

#include <llvm/ADT/SetVector.h>

#include "checker/ir/link.h"

namespace tensor_tidy {
namespace {

/// A struct of vectors of tensors is as deep as this looks.
constexpr int kMaxTypeNesting = 4;

bool holdsLibraryObject(const Type* type, llvm::ArrayRef<LibraryModel*> libraries, int depth = 0) {
  if (!type || depth > kMaxTypeNesting) return false;
  const auto holds = [&](const Type* part) { return holdsLibraryObject(part, libraries, depth + 1); };
  return llvm::any_of(libraries, [&](const LibraryModel* library) { return library->owns(*type); }) ||
         holds(type->target) || (!type->target && llvm::any_of(type->arguments, holds)) ||
         (type->isUser && llvm::any_of(type->fields, [&](const Field& field) { return holds(field.type); }));
}

bool passesLibraryObject(const Function& function, llvm::ArrayRef<LibraryModel*> libraries) {
  const auto holds = [&](const Type* type) { return holdsLibraryObject(type, libraries); };
  return holds(function.result) || holds(function.owner) ||
         llvm::any_of(function.parameters, [&](const Field& parameter) { return holds(parameter.type); });
}

std::string spellingOf(const Function& function) {
  const llvm::StringRef scope = function.scope;
  const llvm::StringRef innermost = scope.contains("::") ? scope.rsplit("::").second : scope;
  return function.owner ? innermost.str() + "::" + function.name : function.name;
}

class ImportTable {
 public:
  /// The imports that `roots` lead to, through the unit's own functions, of those that `isWanted` picks.
  std::vector<std::size_t> reachedFrom(llvm::ArrayRef<const Function*> roots,
                                       llvm::function_ref<bool(const Function&)> isWanted) {
    llvm::SetVector<const Function*> reached(roots.begin(), roots.end());
    std::vector<std::size_t> found;
    for (std::size_t next = 0; next < reached.size(); ++next) {
      const Function& function = *reached[next];
      if (function.body) {
        reached.insert_range(function.body->callees);
      } else if (isLinkable(function) && !function.isDefaulted && isWanted(function)) {
        const auto [position, isNew] = positions_.try_emplace(&function, imports.size());
        if (isNew) imports.push_back({function.usr, spellingOf(function), function.declaredIn});
        found.push_back(position->second);
      }
    }
    return found;
  }

  std::vector<Import> imports;

 private:
  llvm::DenseMap<const Function*, std::size_t> positions_;
};

}  // namespace

Linkage linkageOf(const Program& program, const llvm::DenseSet<const Function*>& relevant,
                  llvm::ArrayRef<LibraryModel*> libraries) {
  ImportTable table;
  Linkage linkage;
  const auto any = [](const Function&) { return true; };
  std::vector<const Function*> users;
  for (const Function* function : program.definitions) {
    // A caller has the bodies in its own headers already.
    if (isLinkable(*function) && !function->isInHeader)
      linkage.exports[function->usr] = table.reachedFrom(function, any);
    if (relevant.contains(function)) users.push_back(function);
  }
  llvm::SetVector<std::size_t> wanted;
  wanted.insert_range(table.reachedFrom(users, any));
  wanted.insert_range(table.reachedFrom(
      program.definitions, [&](const Function& function) { return passesLibraryObject(function, libraries); }));
  linkage.wanted.assign(wanted.begin(), wanted.end());
  linkage.imports = std::move(table.imports);
  return linkage;
}

}  // namespace tensor_tidy
