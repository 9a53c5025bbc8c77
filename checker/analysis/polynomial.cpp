#include "checker/analysis/polynomial.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace tensor_tidy {
namespace {

std::int64_t wrappingAdd(std::int64_t left, std::int64_t right) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(left) + static_cast<std::uint64_t>(right));
}

std::int64_t wrappingMultiply(std::int64_t left, std::int64_t right) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(left) * static_cast<std::uint64_t>(right));
}

}  // namespace

std::optional<std::int64_t> Poly::constant() const { return isConstant() ? std::optional(constant_) : std::nullopt; }

std::optional<Symbol> Poly::symbol() const {
  if (constant_ != 0 || terms_.size() != 1 || terms_[0].coefficient != 1 || terms_[0].factors.size() != 1) return {};
  return terms_[0].factors[0];
}

bool Poly::mentions(Symbol symbol) const {
  return llvm::any_of(terms_, [&](const Term& term) { return llvm::is_contained(term.factors, symbol); });
}

std::size_t Poly::complexity() const {
  std::size_t count = 0;
  for (const Term& term : terms_) count += term.factors.size();
  return count;
}

bool Poly::isPositiveForSizes() const {
  if (isConstant()) return constant_ > 0;
  return constant_ >= 0 && llvm::all_of(terms_, [](const Term& term) { return term.coefficient > 0; });
}

void Poly::add(const Term& term) {
  if (term.coefficient == 0) return;
  if (term.factors.empty()) {
    constant_ = wrappingAdd(constant_, term.coefficient);
    return;
  }
  const auto at = llvm::lower_bound(terms_, term, [](const Term& a, const Term& b) { return a.factors < b.factors; });
  if (at == terms_.end() || at->factors != term.factors) {
    terms_.insert(at, term);
    return;
  }
  at->coefficient = wrappingAdd(at->coefficient, term.coefficient);
  if (at->coefficient == 0) terms_.erase(at);
}

std::vector<Poly::Term> Poly::allTerms() const {
  std::vector<Term> all = terms_;
  if (constant_ != 0) all.push_back({{}, constant_});
  return all;
}

Poly operator+(Poly left, const Poly& right) {
  left.constant_ = wrappingAdd(left.constant_, right.constant_);
  for (const Poly::Term& term : right.terms_) left.add(term);
  return left;
}

Poly operator*(const Poly& left, const Poly& right) {
  if (left.isConstant() && right.isConstant()) return wrappingMultiply(left.constant_, right.constant_);
  Poly product;
  const std::vector<Poly::Term> rightTerms = right.allTerms();
  for (const Poly::Term& a : left.allTerms()) {
    for (const Poly::Term& b : rightTerms) {
      Poly::Term term{{}, wrappingMultiply(a.coefficient, b.coefficient)};
      std::ranges::merge(a.factors, b.factors, std::back_inserter(term.factors));
      product.add(term);
    }
  }
  return product;
}

std::optional<Poly> Poly::dividedBy(const Poly& divisor) const {
  if (divisor == 0) return {};
  if (divisor == *this) return 1;
  if (divisor == -1) return *this * -1;
  const std::vector<Term> divisors = divisor.allTerms();
  if (divisors.size() != 1) return {};
  const Term& by = divisors[0];
  Poly quotient;
  for (const Term& term : allTerms()) {
    if (term.coefficient == INT64_MIN || term.coefficient % by.coefficient != 0) return {};
    if (!std::ranges::includes(term.factors, by.factors)) return {};
    Term rest{{}, term.coefficient / by.coefficient};
    std::ranges::set_difference(term.factors, by.factors, std::back_inserter(rest.factors));
    quotient.add(rest);
  }
  return quotient;
}

Poly Poly::substitute(llvm::function_ref<const Poly*(Symbol)> replacement) const {
  const auto isReplaced = [&](const Term& term) { return llvm::any_of(term.factors, replacement); };
  if (llvm::none_of(terms_, isReplaced)) return *this;
  Poly sum = constant_;
  for (const Term& term : terms_) {
    Poly product = term.coefficient;
    for (const Symbol factor : term.factors) {
      const Poly* value = replacement(factor);
      product = product * (value ? *value : Poly(factor));
    }
    sum = sum + product;
  }
  return sum;
}

llvm::hash_code hash_value(const Poly& poly) {
  llvm::hash_code hash = llvm::hash_value(poly.constant_);
  for (const Poly::Term& term : poly.terms_) {
    hash = llvm::hash_combine(hash, term.coefficient, llvm::hash_combine_range(term.factors));
  }
  return hash;
}

Poly productOf(llvm::ArrayRef<Poly> factors) {
  Poly product = 1;
  for (const Poly& factor : factors) product = product * factor;
  return product;
}

void Poly::dump(llvm::raw_ostream& out) const {
  for (const Term& term : terms_) {
    out << term.coefficient;
    for (const Symbol factor : term.factors) out << "*s" << static_cast<std::uint32_t>(factor);
    out << " + ";
  }
  out << constant_;
}

}  // namespace tensor_tidy
