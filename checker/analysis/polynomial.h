// Sizes, offsets and enumerators as polynomials over symbols such as `image.rows`.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/Hashing.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/raw_ostream.h>

#include <cstdint>
#include <optional>
#include <vector>

namespace tensor_tidy {

enum class Symbol : std::uint32_t {};

/// Coefficients wrap on overflow.
class Poly {
 public:
  struct Term {
    llvm::SmallVector<Symbol, 4> factors;  ///< Sorted and never empty.
    std::int64_t coefficient = 0;
    bool operator==(const Term&) const = default;
  };

  Poly() = default;
  Poly(std::int64_t constant) : constant_(constant) {}
  explicit Poly(Symbol symbol) : terms_{{{symbol}, 1}} {}

  llvm::ArrayRef<Term> terms() const { return terms_; }
  std::int64_t constantTerm() const { return constant_; }
  bool isConstant() const { return terms_.empty(); }
  std::optional<std::int64_t> constant() const;
  /// The symbol, when the polynomial is exactly one.
  std::optional<Symbol> symbol() const;
  bool mentions(Symbol symbol) const;
  /// The number of symbol occurrences, which bounds the cost of arithmetic.
  std::size_t complexity() const;
  /// Positive whenever every symbol is: for sizes, true of all but degenerate inputs.
  bool isPositiveForSizes() const;

  /// The quotient, when the divisor is a single term that divides every term, or equals this.
  std::optional<Poly> dividedBy(const Poly& divisor) const;
  Poly substitute(llvm::function_ref<const Poly*(Symbol)> replacement) const;

  /// With each symbol as its number, such as "3*s1*s2 + 4".
  void dump(llvm::raw_ostream& out) const;

  friend Poly operator+(Poly left, const Poly& right);
  friend Poly operator*(const Poly& left, const Poly& right);
  friend Poly operator-(const Poly& left, const Poly& right) { return left + right * -1; }
  bool operator==(const Poly&) const = default;
  friend llvm::hash_code hash_value(const Poly& poly);

 private:
  void add(const Term& term);
  std::vector<Term> allTerms() const;

  std::vector<Term> terms_;
  std::int64_t constant_ = 0;
};

using Shape = std::vector<Poly>;

Poly productOf(llvm::ArrayRef<Poly> factors);

}  // namespace tensor_tidy
