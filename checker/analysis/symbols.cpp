#include "checker/analysis/symbols.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>

#include <utility>

namespace tensor_tidy {

Poly Symbols::get(const Unknown& identity, Range range) const {
  const auto [entry, isNew] = byKey_.try_emplace(identity.key, static_cast<Symbol>(infos_.size()));
  if (isNew) {
    infos_.emplace_back().range = range;
    infos_.back().reason = identity.reason;
  }
  return Poly(entry->second);
}

Poly Symbols::derive(Key operation, const Poly& left, const Poly& right, Range range) const {
  const Key key = keyOf(operation, left, right);
  if (has(key)) return get(key);
  Poly result = get(key, range);
  SymbolInfo& info = at(*result.symbol());
  for (const Poly* operand : {&left, &right}) {
    for (const Poly::Term& term : operand->terms()) llvm::append_range(info.operands, term.factors);
  }
  if (!info.operands.empty()) info.reason = at(info.operands[0]).reason;
  return result;
}

void Symbols::forEachWithin(const Poly& poly, llvm::function_ref<void(Symbol)> visit) const {
  llvm::SmallSetVector<Symbol, 8> found;
  const auto add = [&](const Poly& part) {
    for (const Poly::Term& term : part.terms()) found.insert_range(term.factors);
  };
  add(poly);
  for (std::size_t next = 0; next < found.size(); ++next) {
    const Symbol symbol = found[next];
    visit(symbol);
    add(at(symbol).subject);
    found.insert_range(at(symbol).operands);
  }
}

Poly Symbols::comparison(Relation relation, const Poly& subject) {
  Poly result = get(keyOf(relation, subject), kBoolean);
  SymbolInfo& info = at(*result.symbol());
  info.relation = relation;
  info.subject = subject;
  return result;
}

void Symbols::markTested(const Poly& poly) {
  for (const Poly::Term& term : poly.terms()) {
    for (const Symbol factor : term.factors) {
      if (!std::exchange(at(factor).tested, true)) markTested(at(factor).subject);
    }
  }
}

void Symbols::markInput(const Poly& poly) {
  if (const std::optional<Symbol> symbol = poly.symbol()) at(*symbol).isInput = true;
}

Poly Symbols::markQuantity(Poly symbol) const {
  if (symbol.symbol()) at(*symbol.symbol()).isQuantity = true;
  return symbol;
}

Poly Symbols::markDimension(Poly symbol) const {
  if (symbol.symbol()) at(*symbol.symbol()).isDimension = true;
  return markQuantity(std::move(symbol));
}

bool Symbols::isFree(const Poly& poly) const {
  const auto isFreeFactor = [&](Symbol symbol) {
    const SymbolInfo& info = (*this)[symbol];
    return info.relation != Relation::None ? isFree(info.subject) : info.isInput || info.isSwept || info.isEnvironment;
  };
  return llvm::all_of(poly.terms(), [&](const Poly::Term& term) { return llvm::all_of(term.factors, isFreeFactor); });
}

void Symbols::name(const Poly& poly, llvm::StringRef name) {
  const std::optional<Symbol> symbol = poly.symbol();
  if (symbol && at(*symbol).name.empty()) at(*symbol).name = name.str();
}

bool Symbols::canSpell(const Poly& poly) const {
  const auto isNamed = [&](Symbol symbol) { return !(*this)[symbol].name.empty(); };
  return llvm::all_of(poly.terms(), [&](const Poly::Term& term) { return llvm::all_of(term.factors, isNamed); });
}

std::string Symbols::spell(const Poly& poly) const {
  if (!canSpell(poly)) return "unknown";
  std::vector<std::string> terms;
  for (const Poly::Term& term : poly.terms()) {
    std::vector<std::string> factors;
    if (term.coefficient != 1 && term.coefficient != -1) factors.push_back(std::to_string(term.coefficient));
    for (const Symbol factor : term.factors) factors.push_back((*this)[factor].name);
    terms.push_back((term.coefficient == -1 ? "-" : "") + llvm::join(factors, "*"));
  }
  if (terms.empty() || poly.constantTerm() != 0) terms.push_back(std::to_string(poly.constantTerm()));
  // "32 - 4*n", and not "-4*n + 32".
  const auto positive = llvm::find_if(terms, [](const std::string& term) { return !term.starts_with('-'); });
  if (positive != terms.end()) std::rotate(terms.begin(), positive, positive + 1);
  std::string text = terms[0];
  for (const llvm::StringRef term : llvm::drop_begin(terms)) {
    text += term.starts_with("-") ? " - " + term.drop_front().str() : " + " + term.str();
  }
  return text;
}

std::string Symbols::spell(const Shape& shape) const {
  std::vector<std::string> sizes;
  for (const Poly& size : shape) sizes.push_back(spell(size));
  return "[" + llvm::join(sizes, ", ") + "]";
}

}  // namespace tensor_tidy
