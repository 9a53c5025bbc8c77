#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Serialization/ASTWriter.h>

#include <set>

#include "checker/driver/parse/compiler.h"
#include "checker/driver/parse/jobs.h"
#include "checker/driver/parse/lean_parse.h"
#include "checker/driver/parse/preamble_fit.h"
#include "checker/report/files.h"

namespace tensor_tidy::driver {
namespace {

/// The macros are taken away again, because each unit defines its own in their proper place.
std::string sourceOf(const PreambleRecipe& recipe) {
  std::string text = "# 1 \"<preamble>\" 3\n";
  for (const auto& [name, definition] : recipe.macros) text += llvm::join_items("", "#define ", name, definition, "\n");
  for (const std::string& header : recipe.headers) text += "#include \"" + header + "\"\n";
  for (const auto& [name, definition] : recipe.macros) text += "#undef " + name + "\n";
  return text;
}

/// Notes what could make the same headers mean something else in another unit.
class Sensitivities : public clang::PPCallbacks {
 public:
  explicit Sensitivities(const clang::SourceManager& sources) : sources_(sources) {}

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason, clang::SrcMgr::CharacteristicKind, clang::FileID,
                        clang::SourceLocation) override {
    current_ = pathOf(sources_, file);
    files.insert(hashOf(current_));
  }

  void InclusionDirective(clang::SourceLocation, const clang::Token&, llvm::StringRef name, bool angled,
                          clang::CharSourceRange, clang::OptionalFileEntryRef file, llvm::StringRef, llvm::StringRef,
                          const clang::Module*, bool, clang::SrcMgr::CharacteristicKind) override {
    const bool besideIncluder = !angled && file &&
                                report::absolutePath(file->getName(), "/") ==
                                    report::absolutePath(name, llvm::sys::path::parent_path(current_));
    if (!besideIncluder) searched.insert(name.str());
  }

  void HasInclude(clang::SourceLocation, llvm::StringRef name, bool, clang::OptionalFileEntryRef,
                  clang::SrcMgr::CharacteristicKind) override {
    searched.insert(name.str());
  }

  void MacroUndefined(const clang::Token& name, const clang::MacroDefinition& macro,
                      const clang::MacroDirective*) override {
    const clang::MacroInfo* info = macro.getMacroInfo();
    const auto inRecipe = [&](clang::SourceLocation location) { return sources_.isWrittenInMainFile(location); };
    if (info != nullptr && !info->isUsed() && inRecipe(name.getLocation()) && inRecipe(info->getDefinitionLoc())) {
      unusedMacros.insert(name.getIdentifierInfo());
    }
  }

  std::set<std::uint64_t> files;
  std::set<std::string> searched;
  std::set<const clang::IdentifierInfo*> unusedMacros;

 private:
  const clang::SourceManager& sources_;
  std::string current_;
};

class PrecompileAction : public clang::ASTFrontendAction {
 public:
  explicit PrecompileAction(const Observations& observations) : observations_(observations) {}

  const std::shared_ptr<clang::PCHBuffer> output = std::make_shared<clang::PCHBuffer>();

 private:
  clang::TranslationUnitKind getTranslationUnitKind() override { return clang::TU_Prefix; }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& instance, llvm::StringRef) override {
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(makeLeanConsumer(observations_));
    consumers.push_back(std::make_unique<clang::PCHGenerator>(
        instance.getPreprocessor(), instance.getModuleCache(), "preamble", "", output, instance.getCodeGenOpts(),
        llvm::ArrayRef<std::shared_ptr<clang::ModuleFileExtension>>(), /*AllowASTWithErrors=*/true,
        /*IncludeTimestamps=*/false));
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
  }

  const Observations& observations_;
};

}  // namespace

llvm::Expected<Preamble> buildPreamble(const PreambleRecipe& recipe, const Flags& flags, const Store& store) {
  Unit unit;
  unit.file = "/<preamble " + std::to_string(hashOf(recipe.parent)) + ">";
  unit.directory = "/";
  unit.flags.language = flags.language;
  unit.flags.gpu = flags.gpu;
  unit.flags.folders = recipe.folders;
  Compiler compiler(unit, nullptr, recipe.parent.empty() ? "" : store.pathOf(recipe.parent));
  compiler.addGpuPrelude();
  compiler.replaceSource(sourceOf(recipe));
  auto& action = *new PrecompileAction(compiler.observations());
  if (llvm::Error error = compiler.begin(action)) return error;
  clang::Preprocessor& preprocessor = compiler.instance().getPreprocessor();
  auto* seen = new Sensitivities(preprocessor.getSourceManager());
  preprocessor.addPPCallbacks(std::unique_ptr<clang::PPCallbacks>(seen));
  if (llvm::Error error = action.Execute()) return error;

  Preamble preamble;
  preamble.files.assign(seen->files.begin(), seen->files.end());
  preamble.searched.assign(seen->searched.begin(), seen->searched.end());
  for (const auto& entry : preprocessor.getIdentifierTable()) {
    if (!seen->unusedMacros.contains(entry.second)) preamble.identifiers.push_back(hashOf(entry.first()));
  }
  llvm::sort(preamble.identifiers);
  preamble.recipe = recipe;
  std::erase_if(preamble.recipe.macros, [&](const auto& macro) { return !isAffectedByMacro(preamble, macro.first); });
  std::erase_if(preamble.recipe.folders,
                [&](const auto& folder) { return !isAffectedByFolder(preamble, folder.path); });
  preamble.gaps = compiler.gaps();
  preamble.inputs = compiler.dependencies().inputs;
  // The other folders belong to the units that asked first, and each unit's own are checked when it is matched.
  std::erase_if(preamble.inputs, [&](const Input& input) {
    return input.content == 0 && llvm::any_of(recipe.folders, [&](const IncludeFolder& folder) {
             return report::isWithin(input.path, folder.path) && !llvm::is_contained(preamble.recipe.folders, folder) &&
                    llvm::none_of(preamble.recipe.folders,
                                  [&](const IncludeFolder& kept) { return report::isWithin(input.path, kept.path); });
           });
  });

  const std::optional<std::string> id = action.output->IsComplete
                                            ? store.putBlob({action.output->Data.data(), action.output->Data.size()})
                                            : std::nullopt;
  if (!id) return report::failure("cannot write the preamble");
  preamble.id = *id;
  return preamble;
}

}  // namespace tensor_tidy::driver
