#include "checker/driver/parse/unknown_names.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <clang/Sema/Lookup.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/TypoCorrection.h>
#include <llvm/Support/xxhash.h>

namespace tensor_tidy::driver {
namespace {

namespace tok = clang::tok;

/// Clang asks for a spelling correction of each undeclared name, and goes on as if that had been written.
class UnknownNames : public clang::ExternalSemaSource {
 public:
  UnknownNames(clang::Sema& sema, const Observations& observations)
      : sema_(sema), context_(sema.getASTContext()), observations_(observations) {}

  clang::TypoCorrection CorrectTypo(const clang::DeclarationNameInfo& typo, int lookupKind, clang::Scope*,
                                    clang::CXXScopeSpec* qualifier, clang::CorrectionCandidateCallback& filter,
                                    clang::DeclContext* memberContext, bool,
                                    const clang::ObjCObjectPointerType*) override {
    const clang::IdentifierInfo* name = typo.getName().getAsIdentifierInfo();
    const bool broken = !observations_.errors.empty() || !observations_.reach.missing.empty();
    if (!broken || name == nullptr || memberContext != nullptr || sema_.TUScope == nullptr ||
        sema_.inTemplateInstantiation() || !isUserCode(context_.getSourceManager(), typo.getLoc())) {
      return {};
    }
    const bool qualified = qualifier != nullptr && qualifier->isNotEmpty();
    // Clang crashes on a correction in a scope that it cannot name, such as `std::vector<T>::`.
    if (qualified && qualifier->isValid() && sema_.computeDeclContext(*qualifier) == nullptr) return {};
    const auto correction = [&](clang::NamedDecl* standIn) {
      if (standIn == nullptr) return clang::TypoCorrection();
      clang::TypoCorrection result(standIn);
      if (qualified) result.setCorrectionSpecifier(clang::NestedNameSpecifier::getGlobal());
      result.setCorrectionRange(qualifier, typo);
      return result;
    };
    if (lookupKind == clang::Sema::LookupNamespaceName || lookupKind == clang::Sema::LookupNestedNameSpecifierName) {
      return correction(unknownNamespace());
    }
    if (lookupKind != clang::Sema::LookupOrdinaryName || tokenAfter(typo.getLoc()).is(tok::less)) return {};
    clang::TypoCorrection type = correction(unknownType(name->getName()));
    clang::TypoCorrection value = correction(unknownValue());
    // The filter refuses a type before `&` or `*`, which would turn a function's definition into a variable's.
    if (looksLikeType(qualified ? qualifier->getBeginLoc() : typo.getLoc(), typo.getLoc())) return type;
    if (filter.ValidateCandidate(value)) return value;
    return type && filter.ValidateCandidate(type) ? type : clang::TypoCorrection();
  }

 private:
  static clang::Token orNone(const std::optional<clang::Token>& token) {
    clang::Token none;
    none.startToken();
    return token.value_or(none);
  }

  clang::Token tokenAfter(clang::SourceLocation location) const {
    const clang::SourceManager& sources = context_.getSourceManager();
    if (location.isInvalid()) return orNone(std::nullopt);
    return orNone(clang::Lexer::findNextToken(sources.getSpellingLoc(location), sources, context_.getLangOpts()));
  }

  bool looksLikeType(clang::SourceLocation first, clang::SourceLocation last) const {
    const clang::SourceManager& sources = context_.getSourceManager();
    const clang::Token before = orNone(clang::Lexer::findPreviousToken(
        sources.getSpellingLoc(first), sources, context_.getLangOpts(), /*IncludeComments=*/false));
    const clang::Token next = tokenAfter(last);
    const clang::Token second = tokenAfter(next.getLocation());
    if (next.is(tok::raw_identifier)) return !llvm::is_contained({"and", "or"}, next.getRawIdentifier());
    if (next.is(tok::l_brace)) return true;
    if (next.isOneOf(tok::star, tok::amp, tok::ampamp)) {
      const bool isParameter = !sema_.CurContext->isFunctionOrMethod() && before.isOneOf(tok::l_paren, tok::comma);
      return second.isOneOf(tok::r_paren, tok::greater, tok::greatergreater, tok::comma) ||
             before.isOneOf(tok::semi, tok::l_brace, tok::r_brace) || isParameter;
    }
    if (next.isOneOf(tok::greater, tok::greatergreater)) return before.isOneOf(tok::less, tok::comma);
    if (next.is(tok::comma)) return before.is(tok::less);
    // A cast, unless the parenthesis is that of a call or an `if`.
    return before.is(tok::l_paren) && next.is(tok::r_paren) &&
           second.isOneOf(tok::raw_identifier, tok::numeric_constant) &&
           !orNone(clang::Lexer::findPreviousToken(before.getLocation(), sources, context_.getLangOpts(), false))
                .is(tok::raw_identifier);
  }

  /// Under a name that no source can spell, so that it never collides with a later declaration.
  clang::IdentifierInfo* identifier(const llvm::Twine& name) { return &context_.Idents.get(("<" + name + ">").str()); }

  template <typename Declaration>
  Declaration* declare(Declaration* declaration) {
    declaration->setImplicit();
    const clang::Sema::ContextRAII global(sema_, context_.getTranslationUnitDecl());
    sema_.PushOnScopeChains(declaration, sema_.TUScope);
    return declaration;
  }

  clang::NamedDecl* unknownNamespace() {
    if (namespace_ == nullptr) {
      namespace_ =
          declare(clang::NamespaceDecl::Create(context_, context_.getTranslationUnitDecl(), /*Inline=*/false, {}, {},
                                               identifier("unknown namespace"), nullptr, /*Nested=*/false));
    }
    return namespace_;
  }

  /// Clang turns each use of an invalid variable into a RecoveryExpr.
  clang::NamedDecl* unknownValue() {
    if (value_ == nullptr) {
      value_ = clang::VarDecl::Create(context_, context_.getTranslationUnitDecl(), {}, {}, identifier("unknown value"),
                                      context_.IntTy, nullptr, clang::SC_Extern);
      value_->setInvalidDecl();
    }
    return value_;
  }

  /// One type for each name, so that overloads stay apart.
  clang::NamedDecl* unknownType(llvm::StringRef name) {
    clang::NamedDecl*& alias = types_[name];
    if (alias != nullptr) return alias;
    const auto found = context_.getTranslationUnitDecl()->lookup(&context_.Idents.get(kUnknownTypeTemplate));
    auto* pattern = found.find_first<clang::ClassTemplateDecl>();
    if (pattern == nullptr) return nullptr;
    const clang::SourceLocation location = pattern->getLocation();
    // By its name, so that a function which takes it is the same function in every unit.
    const llvm::APInt hash(32, llvm::xxh3_64bits(name) & INT32_MAX);
    auto* number = clang::IntegerLiteral::Create(context_, hash, context_.IntTy, location);
    clang::TemplateArgumentListInfo arguments(location, location);
    arguments.addArgument({clang::TemplateArgument(number, /*IsCanonical=*/false), number});
    const clang::QualType type =
        sema_.CheckTemplateIdType(clang::ElaboratedTypeKeyword::None, clang::TemplateName(pattern), location, arguments,
                                  nullptr, /*ForNestedNameSpecifier=*/false);
    if (type.isNull()) return nullptr;
    alias = declare(clang::TypedefDecl::Create(context_, context_.getTranslationUnitDecl(), location, location,
                                               identifier(name), context_.getTrivialTypeSourceInfo(type, location)));
    return alias;
  }

  clang::Sema& sema_;
  clang::ASTContext& context_;
  const Observations& observations_;
  clang::NamedDecl* namespace_ = nullptr;
  clang::NamedDecl* value_ = nullptr;
  llvm::StringMap<clang::NamedDecl*> types_;
};

}  // namespace

void standInForUnknownNames(clang::Sema& sema, const Observations& observations) {
  sema.addExternalSource(llvm::makeIntrusiveRefCnt<UnknownNames>(sema, observations));
}

}  // namespace tensor_tidy::driver
