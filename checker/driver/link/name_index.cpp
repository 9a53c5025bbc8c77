#include "checker/driver/link/name_index.h"

#include <clang/Basic/LangOptions.h>
#include <clang/Lex/Lexer.h>

#include "checker/driver/project/file_tree.h"
#include "checker/report/files.h"

namespace tensor_tidy::driver {
namespace {

namespace tok = clang::tok;

/// Whether `name(...)` is the head of a definition, by the token after it.
bool beginsBody(const clang::Token& next) {
  return next.isOneOf(tok::l_brace, tok::colon, tok::arrow) ||
         (next.is(tok::raw_identifier) && llvm::is_contained({"const", "noexcept", "try"}, next.getRawIdentifier()));
}

/// The name that the tokens so far end in.
class NameReader {
 public:
  struct Name {
    llvm::StringRef qualifier = {};
    llvm::StringRef word = {};
    bool isDestructor = false;
  };

  void read(const clang::Token& token) {
    if (token.is(tok::raw_identifier)) {
      // `Type name` qualifies nothing.
      if (!name.word.empty()) name = {};
      name.word = token.getRawIdentifier();
    } else if (token.is(tok::coloncolon)) {
      name = {.qualifier = name.word};
    } else if (token.is(tok::tilde)) {
      name.isDestructor = true;
    } else if (token.is(tok::less)) {
      beforeArguments_.push_back(std::exchange(name, {}));
    } else if (token.isOneOf(tok::greater, tok::greatergreater)) {
      // `Queue<T>::push` is a method of `Queue`.
      for (unsigned count = token.getLength(); count > 0; --count)
        name = beforeArguments_.empty() ? Name() : beforeArguments_.pop_back_val();
    } else {
      name = {};
      if (token.isOneOf(tok::semi, tok::l_brace)) beforeArguments_.clear();
    }
  }

  Name name;

 private:
  llvm::SmallVector<Name> beforeArguments_;
};

}  // namespace

FunctionNames functionNamesIn(const std::string& file) {
  const std::string text = llvm::expectedToOptional(report::readText(file)).value_or("");
  clang::LangOptions language;
  language.CPlusPlus = language.CPlusPlus11 = language.LineComment = language.RawStringLiterals = true;
  clang::Lexer lexer({}, language, text.data(), text.data(), text.data() + text.size());
  FunctionNames names;
  NameReader reader;
  llvm::SmallVector<NameReader::Name> open;
  NameReader::Name closed;
  for (clang::Token token; lexer.LexFromRawLexer(token), token.isNot(tok::eof); reader.read(token)) {
    if (!closed.word.empty() && beginsBody(token)) {
      const std::string word = (closed.isDestructor ? "~" : "") + closed.word.str();
      names.defined.insert(word);
      if (!closed.qualifier.empty()) names.defined.insert(closed.qualifier.str() + "::" + word);
    }
    closed = token.is(tok::r_paren) && !open.empty() ? open.pop_back_val() : NameReader::Name();
    if (token.isNot(tok::l_paren)) continue;
    const bool isKeyword = llvm::is_contained({"if", "constexpr", "for", "while", "switch", "catch"}, reader.name.word);
    open.push_back(isKeyword ? NameReader::Name() : reader.name);
    names.called.insert(open.back().word);
  }
  return names;
}

NameIndex::NameIndex(const std::string& root) {
  for (const std::string& file : listCppFiles(root)) {
    if (!isSource(file)) continue;
    const FunctionNames names = functionNamesIn(file);
    for (const llvm::StringRef name : names.defined.keys()) definers_[name].push_back(file);
  }
}

llvm::ArrayRef<std::string> NameIndex::definersOf(llvm::StringRef name) const {
  const auto found = definers_.find(name);
  if (found == definers_.end()) return {};
  return found->second;
}

}  // namespace tensor_tidy::driver
