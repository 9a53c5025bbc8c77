#include "checker/driver/parse/predefined_macros.h"

#include <clang/Lex/Preprocessor.h>

#include "checker/driver/parse/compiler.h"

namespace tensor_tidy::driver {
namespace {

constexpr const char* kCudaCompiler = "__CUDACC__";

/// These declare RestrictPtrTraits, C10_DEVICE and the launch bounds, and need nothing of the toolkit for it.
bool declaresKernelVocabulary(llvm::StringRef header) {
  return (header.ends_with("/core/TensorAccessor.h") || header.ends_with("/macros/Macros.h")) &&
         libraryOf(header) == Library::LibTorch;
}

Macros predefinedBy(const Flags& flags) {
  Macros macros = flags.predefined;
  if (flags.gpu == Gpu::Cuda) {
    macros.insert(
        {{kCudaCompiler, "1"}, {"__NVCC__", "1"}, {"__CUDACC_VER_MAJOR__", "12"}, {"__CUDACC_VER_MINOR__", "8"}});
  }
  if (flags.gpu == Gpu::Hip) macros.insert({{"__HIPCC__", "1"}, {"__HIP__", "1"}, {"__HIP_PLATFORM_AMD__", "1"}});
  return macros;
}

class Predefiner : public clang::PPCallbacks {
 public:
  Predefiner(clang::Preprocessor& preprocessor, const Flags& flags)
      : preprocessor_(preprocessor), flags_(flags), inUserCode_(predefinedBy(flags)) {}

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason, clang::SrcMgr::CharacteristicKind, clang::FileID,
                        clang::SourceLocation) override {
    const clang::SourceManager& sources = preprocessor_.getSourceManager();
    const clang::SourceLocation start = sources.getLocForStartOfFile(file);
    const std::string path = pathOf(sources, file);
    const Macros* wanted = nullptr;
    // Our own preludes, and the source of a preamble, have names in angle brackets.
    if (!path.starts_with("/<") && isUserCode(sources, start)) {
      wanted = &inUserCode_;
    } else if (flags_.gpu != Gpu::None && declaresKernelVocabulary(path)) {
      wanted = &inKernelVocabulary_;
    }
    if (wanted == current_) return;
    if (current_ != nullptr) set(*current_, /*defined=*/false, start);
    if (wanted != nullptr) set(*wanted, /*defined=*/true, start);
    current_ = wanted;
  }

 private:
  void set(const Macros& macros, bool defined, clang::SourceLocation location) {
    for (const auto& [name, number] : macros) {
      if (flags_.macros.contains(name)) continue;
      clang::IdentifierInfo* identifier = preprocessor_.getIdentifierInfo(name);
      if (defined) {
        preprocessor_.appendDefMacroDirective(identifier, macroFor(number, location));
      } else {
        auto& memory = preprocessor_.getPreprocessorAllocator();
        preprocessor_.appendMacroDirective(identifier, new (memory) clang::UndefMacroDirective(location));
      }
    }
  }

  clang::MacroInfo* macroFor(const std::string& number, clang::SourceLocation location) {
    clang::MacroInfo*& macro = byNumber_[number];
    if (macro != nullptr) return macro;
    clang::Token token;
    token.startToken();
    token.setKind(clang::tok::numeric_constant);
    preprocessor_.CreateString(number, token);
    macro = preprocessor_.AllocateMacroInfo(location);
    macro->setDefinitionEndLoc(location);
    macro->setTokens(token, preprocessor_.getPreprocessorAllocator());
    return macro;
  }

  clang::Preprocessor& preprocessor_;
  const Flags& flags_;
  const Macros inUserCode_;
  const Macros inKernelVocabulary_ = {{kCudaCompiler, "1"}};
  const Macros* current_ = nullptr;
  std::map<std::string, clang::MacroInfo*> byNumber_;
};

}  // namespace

void predefineInUserCode(clang::Preprocessor& preprocessor, const Flags& flags) {
  if (flags.gpu == Gpu::None && flags.predefined.empty()) return;
  preprocessor.addPPCallbacks(std::make_unique<Predefiner>(preprocessor, flags));
}

}  // namespace tensor_tidy::driver
