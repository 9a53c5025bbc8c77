#include "checker/driver/parse/raw_tokens.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

#include <algorithm>

namespace tensor_tidy::driver {

RawTokens::RawTokens(const clang::SourceManager& sources, const clang::LangOptions& language, clang::FileID file) {
  const llvm::MemoryBufferRef buffer = sources.getBufferOrFake(file);
  clang::Lexer lexer(file, buffer, sources, language);
  bool inDirective = false;
  for (clang::Token token; lexer.LexFromRawLexer(token), token.isNot(clang::tok::eof);) {
    if (token.isAtStartOfLine()) inDirective = token.is(clang::tok::hash);
    if (inDirective) continue;
    const unsigned offset = sources.getFileOffset(token.getLocation());
    tokens_.push_back({buffer.getBuffer().substr(offset, token.getLength()), offset, token.isAtStartOfLine(),
                       token.is(clang::tok::raw_identifier)});
  }
}

int RawTokens::indexAt(unsigned offset) const {
  return static_cast<int>(std::ranges::lower_bound(tokens_, offset, {}, &Token::offset) - tokens_.begin());
}

int RawTokens::partnerOf(int index) const {
  const int step = (*this)[index].is("(", "[", "{") ? 1 : -1;
  for (int depth = 0; !(*this)[index].is(""); index += step) {
    if (tokens_[index].is("(", "[", "{")) ++depth;
    if (tokens_[index].is(")", "]", "}")) --depth;
    if (depth == 0) break;
  }
  return index;
}

int RawTokens::startOfStatement(int index) const {
  const RawTokens& tokens = *this;
  while (true) {
    const Token before = tokens[index - 1];
    if (before.is("", ";", "else")) return index;
    // Braces belong to the statement where they hold an initializer or a lambda's body.
    if (before.is("{") && !tokens[index - 2].is("(", ",", "=", "return")) return index;
    if (before.is("}") && !tokens[index].is(")", "]", "}", ",", ".")) return index;
    const int next = before.is(")", "}") ? partnerOf(index - 1) : index - 1;
    if (next < 0 || (before.is(")") && tokens[next - 1].is("if", "constexpr", "for", "while", "switch"))) return index;
    index = next;
  }
}

std::string RawTokens::statementAround(int index) const {
  constexpr int kMostTokensEachWay = 200;
  const RawTokens& tokens = *this;
  if (tokens[index].is("}")) return "}";
  std::string text;
  for (int at = std::max(startOfStatement(index), index - kMostTokensEachWay); at < index + kMostTokensEachWay; ++at) {
    const Token token = tokens[at];
    // The block after a condition is not part of the statement.
    if (at >= index && (token.is("", ";") || (token.is("{") && text.ends_with(')')))) break;
    const bool joinsWords = !text.empty() && clang::isAsciiIdentifierContinue(text.back()) &&
                            clang::isAsciiIdentifierContinue(token.text.front());
    text += (joinsWords ? " " : "") + token.text.str();
  }
  return text;
}

}  // namespace tensor_tidy::driver
