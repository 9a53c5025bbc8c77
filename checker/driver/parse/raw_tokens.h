// A file's tokens as they are written, for questions that the AST cannot answer.
#pragma once

#include <clang/Basic/LangOptions.h>
#include <clang/Basic/SourceManager.h>

#include <string>
#include <vector>

namespace tensor_tidy::driver {

/// Without directives and comments. An index outside the file gives an empty token.
class RawTokens {
 public:
  struct Token {
    llvm::StringRef text;
    unsigned offset = 0;
    bool startsLine = false;
    bool isWord = false;

    template <typename... Texts>
    bool is(Texts... texts) const {
      return ((text == texts) || ...);
    }
  };

  RawTokens(const clang::SourceManager& sources, const clang::LangOptions& language, clang::FileID file);

  Token operator[](int index) const { return index >= 0 && index < std::ssize(tokens_) ? tokens_[index] : Token(); }

  /// The first token that starts at or after `offset`.
  int indexAt(unsigned offset) const;

  /// The bracket that pairs with the one at `index`. Outside the file if there is none.
  int partnerOf(int index) const;

  /// The statement that holds this token, spelt so that reformatting leaves it the same.
  std::string statementAround(int index) const;

 private:
  int startOfStatement(int index) const;

  std::vector<Token> tokens_;
};

}  // namespace tensor_tidy::driver
