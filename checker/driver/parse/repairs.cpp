#include "checker/driver/parse/repairs.h"

#include <clang/AST/DeclCXX.h>
#include <clang/Lex/Preprocessor.h>

#include <set>

#include "checker/driver/parse/raw_tokens.h"
#include "checker/plugin/user_statements.h"

namespace tensor_tidy::driver {
namespace {

/// A longer look ahead would make a file full of errors cost quadratic time.
constexpr int kMostTokensInBrackets = 200;

/// Such as DECLARE_TYPE and Py_BEGIN_ALLOW_THREADS.
bool looksLikeMacro(const RawTokens::Token& token) {
  const llvm::StringRef tail = token.text.substr(2);
  return token.isWord && !tail.empty() && llvm::isUpper(token.text.front()) && tail.upper() == tail;
}

class FileRepairs {
 public:
  FileRepairs(const clang::ASTContext& context, clang::FileID file, std::set<report::Edit>& edits)
      : tokens_(context.getSourceManager(), context.getLangOpts(), file),
        path_(pathOf(context.getSourceManager(), file)),
        edits_(edits) {}

  void afterError(const CompileError& error, unsigned offset) {
    const int at = tokens_.indexAt(offset);
    if (error.isUnknownName && tokens_[at].isWord && tokens_[at + 1].is("<")) dropTemplateArguments(at + 1);
    if (error.isUnknownName) joinQualifiedType(at);
    // An error inside a macro's expansion is no sign that the macro is unknown.
    if (!error.location.isFileID()) return;
    dropMacroOnItsOwnLine(at);
    dropMacroInClassHead(at);
    if (tokens_[at].is("each") && tokens_[at - 1].is("for")) standardiseForEach(at);
  }

  /// `for (ITEM : RANGE)` becomes `_Zf (ITEM = RANGE)`, for which see repairPrelude().
  void afterFailedLoop(unsigned offsetOfItem) {
    const int item = tokens_.indexAt(offsetOfItem);
    const int colon = find(item, ":");
    if (!tokens_[item - 2].is("for") || !tokens_[item - 1].is("(") || colon < 0) return;
    replace(item - 2, tokens_[colon + 1].is("{") ? "_Zb" : "_Zf");
    replace(colon, "=");
  }

  /// One size that does not compile would make the whole call unknown, and hide its dtype and lifetime too.
  void afterBrokenShape(unsigned offsetOfCallee, unsigned offsetOfBrace, const clang::InitListExpr& shape) {
    const int open = tokens_.indexAt(offsetOfBrace);
    if (!tokens_[open].is("{") ||
        !tokens_[tokens_.indexAt(offsetOfCallee)].is("from_blob", "view", "reshape", "empty", "zeros", "ones"))
      return;
    std::vector<int> separators = {open};
    for (int index = open + 1, close = tokens_.partnerOf(open); index <= close; ++index) {
      if (index == close || tokens_[index].is(",")) separators.push_back(index);
      if (tokens_[index].is("(", "[", "{")) index = tokens_.partnerOf(index);
    }
    if (separators.size() != shape.getNumInits() + 1) return;
    for (const auto [index, size] : llvm::enumerate(shape.inits())) {
      const clang::CXXRecordDecl* record = size->getType()->getAsCXXRecordDecl();
      if (!size->containsErrors() && (record == nullptr || record->getName() != kUnknownTypeTemplate)) continue;
      replace(separators[index] + 1, "$");
      drop(separators[index] + 2, separators[index + 1] - 1);
    }
  }

 private:
  void replace(int index, std::string text) {
    const RawTokens::Token token = tokens_[index];
    text.resize(token.text.size(), ' ');
    // A token that a backslash continues holds a line break, which must stay.
    if (!token.text.contains('\n')) edits_.insert({path_, token.offset, token.text.str(), std::move(text)});
  }

  void drop(int first, int last) {
    for (int index = first; index <= last; ++index) replace(index, "");
  }

  /// Negative unless it comes before the statement ends.
  int find(int from, llvm::StringRef text) const {
    for (int index = from; index < from + kMostTokensInBrackets && !tokens_[index].is("", ";"); ++index) {
      if (tokens_[index].is(text)) return index;
    }
    return -1;
  }

  /// Leaves a plain unknown name, for which there is a stand-in.
  void dropTemplateArguments(int open) {
    int depth = 0;
    int parentheses = 0;
    for (int index = open; index < open + kMostTokensInBrackets; ++index) {
      const RawTokens::Token token = tokens_[index];
      parentheses += static_cast<int>(token.is("(")) - static_cast<int>(token.is(")"));
      // It was a comparison.
      if (parentheses < 0 || token.is("", ";", "{", "}", "?", "=", "||", "and", "or") ||
          (token.is("&&") && !tokens_[index + 1].is(">", ">>", ",", ")"))) {
        return;
      }
      if (parentheses > 0) continue;
      if (token.is("<")) ++depth;
      if (token.is(">", ">>", ">>>")) depth -= static_cast<int>(token.text.size());
      if (depth > 0) continue;
      drop(open, index - 1);
      return replace(index, std::string(-depth, '>'));
    }
  }

  /// `f(unknown::Type name)` reads as a variable with an initializer, and `f(unknown__Type name)` as a function.
  /// Likewise, `struct Traits<unknown::Type>` reads as a specialisation on a value.
  void joinQualifiedType(int first) {
    int last = first;
    while (tokens_[last + 1].is("::") && tokens_[last + 2].isWord) last += 2;
    const bool isParameter =
        tokens_[first - 1].is("(") && tokens_[last + 1].isWord && !tokens_[last + 1].is("and", "or");
    const bool isSpecialisation = tokens_[first - 1].is("<") && tokens_[first - 3].is("class", "struct");
    if (!isParameter && !isSpecialisation) return;
    for (int index = first + 1; index < last; index += 2) replace(index, "__");
  }

  /// With no semicolon after it, it would swallow the next declaration or statement.
  void dropMacroOnItsOwnLine(int name) {
    if (!looksLikeMacro(tokens_[name]) || !tokens_[name - 1].is("", ";", "{", "}", ":", ")")) return;
    const bool hasArguments = tokens_[name + 1].is("(");
    // Without either, it may be the type of what follows.
    if (!hasArguments && !tokens_[name].text.contains('_')) return;
    const int last = hasArguments ? tokens_.partnerOf(name + 1) : name;
    const RawTokens::Token next = tokens_[last + 1];
    if (next.startsLine && (next.isWord || next.is("~"))) drop(name, last);
  }

  /// `class EXPORTED Name {` reads as a variable of an incomplete class.
  void dropMacroInClassHead(int name) {
    if (tokens_[name - 2].is("class", "struct") && looksLikeMacro(tokens_[name - 1]) && tokens_[name].isWord &&
        tokens_[name + 1].is("{", ":", "final")) {
      drop(name - 1, name - 1);
    }
  }

  /// MSVC's `for each (ITEM in RANGE)`.
  void standardiseForEach(int each) {
    const int in = find(each, "in");
    if (in < 0) return;
    drop(each, each);
    replace(in, ":");
  }

  RawTokens tokens_;
  std::string path_;
  std::set<report::Edit>& edits_;
};

/// Such a loop is gone from the AST, but its variable is left behind, with no initializer.
void forEachFailedLoop(const clang::DeclContext& scope, llvm::function_ref<void(const clang::VarDecl&)> visit) {
  for (const clang::Decl* declaration : scope.noload_decls()) {
    if (const auto* inner = llvm::dyn_cast<clang::DeclContext>(declaration)) forEachFailedLoop(*inner, visit);
    const auto* item = llvm::dyn_cast<clang::VarDecl>(declaration);
    if (item != nullptr && item->isCXXForRangeDecl() &&
        (item->isInvalidDecl() || (!item->hasInit() && !scope.isDependentContext()))) {
      visit(*item);
    }
  }
}

/// Visits the last token of the callee, and the list, for each braced argument of a call that does not compile.
void forEachBrokenList(clang::Stmt* body,
                       llvm::function_ref<void(clang::SourceLocation, const clang::InitListExpr&)> visit) {
  forEachStatement(body, [&](clang::Stmt& call) {
    if (!llvm::isa<clang::CallExpr, clang::RecoveryExpr>(call) || !llvm::cast<clang::Expr>(call).containsErrors())
      return;
    for (const clang::Stmt* argument : call.children()) {
      if (const auto* list = llvm::dyn_cast_or_null<clang::InitListExpr>(argument))
        visit((*call.child_begin())->getEndLoc(), *list);
    }
  });
}

class Patcher : public clang::PPCallbacks {
 public:
  Patcher(const clang::SourceManager& sources, const std::vector<report::Edit>& repairs, RepairedText::Applied& applied)
      : sources_(sources), applied_(applied) {
    for (const report::Edit& repair : repairs) byFile_[repair.path].push_back(&repair);
  }

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason, clang::SrcMgr::CharacteristicKind,
                        clang::FileID, clang::SourceLocation) override {
    if (reason != LexedFileChangeReason::EnterFile) return;
    auto repairs = byFile_.extract(pathOf(sources_, file));
    if (repairs.empty()) return;
    const llvm::StringRef text = sources_.getBufferData(file);
    for (const report::Edit* repair : repairs.mapped()) {
      if (text.substr(repair->offset, repair->original.size()) != repair->original) continue;
      // RecordingFiles gives Clang a copy of each file, so this writes to no mapping.
      char* place = const_cast<char*>(text.data()) + repair->offset;
      std::ranges::copy(repair->replacement, place);
      applied_.emplace_back(place, repair);
    }
  }

 private:
  const clang::SourceManager& sources_;
  RepairedText::Applied& applied_;
  std::map<std::string, std::vector<const report::Edit*>> byFile_;
};

}  // namespace

std::vector<report::Edit> findRepairs(const clang::ASTContext& context, const std::vector<CompileError>& errors) {
  if (errors.empty()) return {};
  const clang::SourceManager& sources = context.getSourceManager();
  std::set<report::Edit> edits;
  std::map<clang::FileID, FileRepairs> files;
  const auto repairAt = [&](clang::SourceLocation location, auto repair) {
    if (!isUserCode(sources, location)) return;
    const auto [file, offset] = sources.getDecomposedLoc(sources.getFileLoc(location));
    repair(files.try_emplace(file, context, file, edits).first->second, offset);
  };
  for (const CompileError& error : errors) {
    repairAt(error.location, [&](FileRepairs& file, unsigned offset) { file.afterError(error, offset); });
  }
  forEachUserFunction(context.getTranslationUnitDecl(), [&](const clang::FunctionDecl& function) {
    forEachFailedLoop(function, [&](const clang::VarDecl& item) {
      repairAt(item.getBeginLoc(), std::mem_fn(&FileRepairs::afterFailedLoop));
    });
    forEachBrokenList(function.getBody(), [&](clang::SourceLocation callee, const clang::InitListExpr& list) {
      repairAt(list.getLBraceLoc(), [&](FileRepairs& file, unsigned offset) {
        file.afterBrokenShape(sources.getFileOffset(sources.getFileLoc(callee)), offset, list);
      });
    });
  });
  return {edits.begin(), edits.end()};
}

std::string repairPrelude() {
  // The names are as short as the text that they replace: `$` is an unknown size, and the others are loops of unknown
  // length, whose variable lives for one turn and has an initializer that does not compile.
  return R"(
long __tensor_tidy_size();
#define $ __tensor_tidy_size()
bool __tensor_tidy_ends();
#define _Zb(...) for (;;) if (__VA_ARGS__; __tensor_tidy_ends()) break; else
#define _Zf(...) _Zb(__VA_ARGS__ + __tensor_tidy_undeclared)
)";
}

RepairedText::RepairedText(clang::Preprocessor& preprocessor, const std::vector<report::Edit>& repairs) {
  preprocessor.addPPCallbacks(std::make_unique<Patcher>(preprocessor.getSourceManager(), repairs, applied_));
}

void RepairedText::restore() {
  for (const auto& [place, repair] : llvm::reverse(applied_)) std::ranges::copy(repair->original, place);
}

}  // namespace tensor_tidy::driver
