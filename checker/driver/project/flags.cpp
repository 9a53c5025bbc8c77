#include "checker/driver/project/flags.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>
#include <llvm/TargetParser/Triple.h>

#include <algorithm>
#include <array>

#include "checker/driver/project/file_tree.h"
#include "checker/driver/sort_stably.h"
#include "checker/report/files.h"

namespace tensor_tidy::driver {
namespace {

using llvm::StringRef;
using Kind = IncludeFolder::Kind;
using Names = std::initializer_list<StringRef>;

constexpr int kDeepestResponseFile = 16;

/// Launchers come before the compiler, so any of the leading words may be it.
bool runs(llvm::ArrayRef<std::string> command, Names compilers) {
  return llvm::any_of(command.take_front(3), [&](StringRef word) {
    return llvm::is_contained(compilers, llvm::sys::path::stem(word, llvm::sys::path::Style::windows).lower()) &&
           (!llvm::sys::path::has_extension(word, llvm::sys::path::Style::windows) ||
            word.ends_with_insensitive(".exe"));
  });
}

struct Predefinition {
  llvm::StringLiteral flag;  ///< A pattern.
  llvm::StringLiteral macro;
  llvm::StringLiteral number;  ///< Empty if the flag takes the macro away.
};

/// Given to Clang, these flags would change the syntax tree or split the preambles, so only their macros are kept.
constexpr auto kPredefinitions = std::to_array<Predefinition>({
    {"-(f|q|fi)openmp(=.*)?", "_OPENMP", "201511"},
    {"[-/]openmp(:.*)?", "_OPENMP", "200203"},
    {"-[fq]no-openmp|[-/]openmp-", "_OPENMP", ""},
    {"-fopenacc", "_OPENACC", "201711"},
    {"-pthread", "_REENTRANT", "1"},
    {"-O([1-9gsz]|fast)?", "__OPTIMIZE__", "1"},
    {"-O0", "__OPTIMIZE__", ""},
    {"-O[0-9g]?|-Ofast", "__OPTIMIZE_SIZE__", ""},
    {"-O[sz]", "__OPTIMIZE_SIZE__", "1"},
    {"-ffast-math|-Ofast", "__FAST_MATH__", "1"},
    {"-fno-fast-math", "__FAST_MATH__", ""},
    {"-fsanitize=(.*,)?address(,.*)?", "__SANITIZE_ADDRESS__", "1"},
    {"-fsanitize=(.*,)?thread(,.*)?", "__SANITIZE_THREAD__", "1"},
    {"[-/]M[DT]d", "_DEBUG", "1"},
});

const std::vector<llvm::Regex>& predefinitionPatterns() {
  static const std::vector<llvm::Regex> patterns = [] {
    std::vector<llvm::Regex> compiled;
    compiled.reserve(kPredefinitions.size());
    for (const Predefinition& row : kPredefinitions) compiled.emplace_back(("^(" + row.flag + ")$").str());
    return compiled;
  }();
  return patterns;
}

class FlagReader {
 public:
  FlagReader(llvm::ArrayRef<std::string> command, const std::string& directory)
      : directory_(directory), msvc_(isMsvcCommand(command)), nvcc_(runs(command, {"nvcc"})) {
    if (msvc_) flags_.language.emplace_back("-fms-extensions");
    if (runs(command, {"hipcc"})) flags_.gpu = Gpu::Hip;
    for (const StringRef word : command.take_front(2)) {
      const StringRef prefix = llvm::sys::path::filename(word).rsplit("-g++").first.rsplit("-c++").first;
      if (prefix.contains("-linux") && llvm::Triple(prefix).getArch() != llvm::Triple::UnknownArch)
        crossTarget_ = prefix;
    }
  }

  llvm::Error read(llvm::ArrayRef<std::string> command, int depth) {
    std::vector<std::string> words;
    // What these pass on is read like any other word.
    llvm::copy_if(command, std::back_inserter(words),
                  [](StringRef word) { return word != "-Xclang" && word != "-Xpreprocessor"; });
    for (llvm::ArrayRef<std::string> rest = words; !rest.empty();) {
      StringRef value;
      std::vector<std::string> inner;
      if (take(rest, {"@"}, value) || (nvcc_ && take(rest, {"--options-file", "-optf"}, value))) {
        if (depth == kDeepestResponseFile) return report::failure("response files include each other: " + value);
        llvm::Expected<std::string> text = report::readText(path(value));
        if (!text) return text.takeError();
        inner = splitCommand(*text, msvc_);
      } else if (take(rest, {"-Wp,", "-Xcompiler", "--compiler-options"}, value)) {
        inner = splitCommand(llvm::join(llvm::split(value, ','), " "), msvc_);
      } else {
        readOne(rest);
      }
      if (llvm::Error error = inner.empty() ? llvm::Error::success() : read(inner, depth + 1)) return error;
    }
    return llvm::Error::success();
  }

  Flags finish() {
    if (!standard_.empty()) flags_.language.push_back("-std=" + standard_);
    // With no sysroot, only the host's headers are within reach.
    const auto has = [&](StringRef option) {
      return llvm::any_of(flags_.language, [&](StringRef flag) { return flag.starts_with(option); });
    };
    if (!crossTarget_.empty() && has("--sysroot") && !has("--target"))
      flags_.language.push_back("--target=" + crossTarget_);
    // Another compiler's precompiled header cannot be read, but its source often lies beside it.
    if (flags_.forcedIncludes.empty() && llvm::sys::fs::is_regular_file(precompiledHeader_) &&
        isHeader(precompiledHeader_)) {
      flags_.forcedIncludes.push_back(precompiledHeader_);
    }
    sortStably(flags_.folders, &IncludeFolder::kind);
    return std::move(flags_);
  }

 private:
  /// Consumes "NAME VALUE", "NAME=VALUE" or "NAMEVALUE".
  static bool take(llvm::ArrayRef<std::string>& rest, Names names, StringRef& value) {
    for (const StringRef name : names) {
      value = rest.front();
      if (!value.consume_front(name)) continue;
      rest = rest.drop_front();
      if (value.empty() && !rest.empty()) {
        value = rest.consume_front();
      } else {
        value.consume_front("=");
      }
      return true;
    }
    return false;
  }

  std::string path(StringRef value) const {
    return report::absolutePath(
        msvc_ ? llvm::sys::path::convert_to_slash(value, llvm::sys::path::Style::windows) : value.str(), directory_);
  }

  void addFolder(Kind kind, StringRef value) {
    llvm::SmallVector<StringRef> folders = {value};
    if (nvcc_) folders = llvm::to_vector(llvm::split(value, ','));
    for (const StringRef folder : folders) {
      flags_.folders.push_back({kind, path(folder)});
      noteSpelling(folder);
    }
  }

  void noteSpelling(StringRef folder) {
    if (std::string absolute = path(folder); absolute != folder) flags_.spellings.emplace(absolute, folder.rtrim('/'));
  }

  void predefineFor(StringRef word) {
    for (const auto& [row, pattern] : llvm::zip(kPredefinitions, predefinitionPatterns())) {
      if (!pattern.match(word)) continue;
      flags_.predefined.erase(row.macro.str());
      if (!row.number.empty()) flags_.predefined.emplace(row.macro, row.number);
    }
  }

  void define(StringRef text) {
    const auto [head, body] = text.split('=');
    const StringRef name = head.take_until([](char character) { return character == '('; });
    std::string parameters = head.drop_front(name.size()).str();
    std::erase(parameters, ' ');
    if (!name.empty()) flags_.macros[name.str()] = parameters + " " + (text.contains('=') ? body.trim().str() : "1");
  }

  void undefine(StringRef name) {
    flags_.macros.erase(name.str());
    flags_.predefined.erase(name.str());
    if (name.starts_with("__")) flags_.language.push_back("-U" + name.str());
  }

  void forceInclude(StringRef value) {
    // A name that is not there is searched for, as the compiler would.
    flags_.forcedIncludes.push_back(msvc_ && value.contains('\\') ? path(value) : value.str());
  }

  bool readMsvc(llvm::ArrayRef<std::string>& rest) {
    StringRef value;
    if (take(rest, {"/I"}, value)) {
      addFolder(Kind::Angled, value);
    } else if (take(rest, {"/external:I", "-external:I", "/imsvc", "-imsvc"}, value)) {
      addFolder(Kind::System, value);
    } else if (take(rest, {"/D"}, value)) {
      define(value);
    } else if (take(rest, {"/FI", "-FI"}, value)) {
      forceInclude(value);
    } else if (take(rest, {"/std:", "-std:"}, value)) {
      standard_ = value == "c++latest" || value == "c++23preview" ? "c++23" : value.str();
    } else if (take(rest, {"/arch:", "-arch:"}, value)) {
      if (value.starts_with("AVX")) flags_.language.emplace_back(value == "AVX" ? "-mavx" : "-march=x86-64-v3");
      if (value == "AVX512") flags_.language.emplace_back("-march=x86-64-v4");
    } else if (StringRef(rest.front()).starts_with("-openmp")) {  // Not -o with a file name.
      predefineFor(rest.consume_front());
    } else if (!StringRef(rest.front()).starts_with("/Users/") && take(rest, {"/U"}, value)) {
      undefine(value);
    } else {
      return false;
    }
    return true;
  }

  void readOne(llvm::ArrayRef<std::string>& rest) {
    StringRef value;
    if (msvc_ && readMsvc(rest)) return;
    if (take(rest,
             {"-o", "-MF", "-MT", "-MQ", "-mllvm", "-Xlinker", "-Xassembler", "-Xptxas", "-Xcudafe", "-isystem-after"},
             value)) {
      return;
    }
    if (take(rest, {"-include-pch"}, value)) {
      precompiledHeader_ = path(value.rsplit('.').first);
      return;
    }
    if (take(rest, {"-I", "--include-directory", "--include-path"}, value)) return addFolder(Kind::Angled, value);
    if (take(rest, {"-isystem", "-cxx-isystem", "--system-include"}, value)) return addFolder(Kind::System, value);
    if (take(rest, {"-iquote"}, value)) return addFolder(Kind::Quote, value);
    if (take(rest, {"-idirafter"}, value)) return addFolder(Kind::After, value);
    if (take(rest, {"-D", "--define-macro"}, value)) return define(value);
    if (take(rest, {"-U", "--undefine-macro"}, value)) return undefine(value);
    if (take(rest, {"-include", "--include", "--pre-include", "-imacros"}, value)) return forceInclude(value);
    if (take(rest, {"-stdlib"}, value)) return flags_.language.push_back("-stdlib=" + value.str());
    if (take(rest, {"--sysroot", "-isysroot"}, value)) return flags_.language.push_back("--sysroot=" + path(value));
    if (take(rest, {"--target", "-target"}, value)) return flags_.language.push_back("--target=" + value.str());
    if (take(rest, {"-std", "--std"}, value)) {
      standard_ = value;
    } else if (take(rest, {"-x"}, value)) {
      flags_.gpu = value == "hip" ? Gpu::Hip : value == "cu" || value == "cuda" ? Gpu::Cuda : Gpu::None;
    } else if (const StringRef word = rest.consume_front(); changesLanguage(word)) {
      flags_.language.push_back(word.str());
    } else if (isSource(word)) {
      noteSpelling(llvm::sys::path::has_parent_path(word) ? llvm::sys::path::parent_path(word) : ".");
    } else if (!word.starts_with("-W")) {  // Most words are warnings, and matching each would show in a cached run.
      predefineFor(word);
    }
  }

  static bool changesLanguage(StringRef word) {
    if (word.consume_front("-f")) {
      word.consume_front("no-");
      return llvm::is_contained(
                 {"exceptions", "rtti", "signed-char", "unsigned-char", "char8_t", "ms-extensions", "short-enums",
                  "short-wchar", "operator-names", "access-control", "sized-deallocation"},
                 word) ||
             word.starts_with("template-depth") || word.starts_with("constexpr-depth") ||
             word.starts_with("bracket-depth");
    }
    const auto startsWithAny = [&](Names prefixes) {
      return llvm::any_of(prefixes, [&](StringRef prefix) { return word.starts_with(prefix); });
    };
    if (word.consume_front("-m")) {
      word.consume_front("no-");
      return startsWithAny({"arch=", "cpu=",   "fpu=",  "float-abi=", "32",   "avx",    "sse", "ssse", "fma", "f16c",
                            "bmi",   "popcnt", "lzcnt", "aes",        "vaes", "pclmul", "sha", "gfni", "amx", "crc"});
    }
    return startsWithAny({"-nostdinc", "--gcc-toolchain=", "--gcc-install-dir="});
  }

  const std::string& directory_;
  bool msvc_;
  bool nvcc_;
  std::string crossTarget_;
  std::string standard_;
  std::string precompiledHeader_;
  Flags flags_;
};

}  // namespace

std::vector<std::string> splitCommand(StringRef text, bool asOnWindows) {
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char*> words;
  (asOnWindows ? llvm::cl::TokenizeWindowsCommandLine : llvm::cl::TokenizeGNUCommandLine)(text, saver, words, false);
  return {words.begin(), words.end()};
}

bool isMsvcCommand(llvm::ArrayRef<std::string> command) {
  return runs(command, {"cl", "clang-cl"}) || llvm::is_contained(command, "--driver-mode=cl");
}

bool forcesCpp(llvm::ArrayRef<std::string> command) {
  const std::string line = llvm::join(command, " ") + " ";
  return llvm::any_of(Names{" -x c++ ", " -xc++ ", " /TP ", " -TP "},
                      [&](StringRef flag) { return StringRef(line).contains(flag); });
}

llvm::Expected<Flags> parseFlags(llvm::ArrayRef<std::string> command, const std::string& directory) {
  FlagReader reader(command, directory);
  if (llvm::Error error = reader.read(command, 0)) return error;
  return reader.finish();
}

}  // namespace tensor_tidy::driver
