// Looks up a library's constants in the headers that the unit includes.
#include <clang/AST/DeclTemplate.h>

#include "checker/frontend/lowering.h"

namespace tensor_tidy {
namespace {

const clang::Decl* specialisationFor(const clang::ClassTemplateDecl& generic, llvm::StringRef className) {
  for (const clang::ClassTemplateSpecializationDecl* instance : generic.specializations()) {
    const clang::TemplateArgument& argument = instance->getTemplateArgs()[0];
    if (argument.getKind() == clang::TemplateArgument::Type &&
        qualifiedName(argument.getAsType()->getAsCXXRecordDecl()) == className)
      return instance;
  }
  return nullptr;
}

}  // namespace

std::optional<std::int64_t> findEnumerator(clang::ASTContext& context, llvm::StringRef name) {
  const clang::Decl* found = context.getTranslationUnitDecl();
  while (!name.empty()) {
    const auto* scope = llvm::dyn_cast_or_null<clang::DeclContext>(found);
    if (!scope) return {};
    const llvm::StringRef identifier = name.take_front(name.find_first_of(":<"));
    name = name.drop_front(identifier.size());
    const clang::DeclContext::lookup_result results = scope->lookup(&context.Idents.get(identifier));
    found = results.empty() ? nullptr : results.front();
    if (const auto* generic = llvm::dyn_cast_or_null<clang::ClassTemplateDecl>(found);
        generic && name.consume_front("<")) {
      found = specialisationFor(*generic, name.split('>').first);
      name = name.split('>').second;
    }
    name.consume_front("::");
  }
  const auto* enumerator = llvm::dyn_cast_or_null<clang::EnumConstantDecl>(found);
  return enumerator ? enumerator->getInitVal().tryExtValue() : std::nullopt;
}

}  // namespace tensor_tidy
