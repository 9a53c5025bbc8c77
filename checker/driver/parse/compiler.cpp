#include "checker/driver/parse/compiler.h"

#include <clang/Basic/DiagnosticSema.h>
#include <clang/Basic/Stack.h>
#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/ADT/SmallVectorExtras.h>

#include "checker/driver/parse/include_tracker.h"
#include "checker/driver/parse/predefined_macros.h"
#include "checker/driver/parse/preludes.h"
#include "checker/driver/parse/recording_files.h"
#include "checker/driver/parse/stand_in_headers.h"
#include "checker/driver/project/file_tree.h"
#include "checker/report/files.h"

namespace tensor_tidy::driver {
namespace {

bool isUnknownName(unsigned diagnostic) {
  namespace diag = clang::diag;
  return llvm::is_contained<unsigned>(
      {diag::err_undeclared_var_use, diag::err_undeclared_var_use_suggest, diag::err_undeclared_use,
       diag::err_no_member, diag::err_no_template, diag::err_no_member_template, diag::err_unknown_typename,
       diag::err_typename_nested_not_found, diag::err_expected_namespace_name, diag::err_using_directive_suggest},
      diagnostic);
}

class ErrorCollector : public clang::DiagnosticConsumer {
 public:
  explicit ErrorCollector(Observations& observations) : observations_(observations) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override {
    if (level < clang::DiagnosticsEngine::Error) return;
    llvm::SmallString<128> message;
    diagnostic.FormatDiagnostic(message);
    // The only suggestions are our own stand-ins.
    observations_.errors.push_back({diagnostic.getLocation(), message.str().split("; did you mean").first.str(),
                                    observations_.reach.includes.size(), isUnknownName(diagnostic.getID())});
  }

 private:
  Observations& observations_;
};

std::vector<std::string> driverArguments(const Unit& unit) {
  // -Wno-everything also lifts the errors that GCC only warns of, such as narrowing in a shape.
  std::vector<std::string> arguments = {
      TENSOR_TIDY_CLANG, "--driver-mode=g++", "--no-default-config", "-fsyntax-only",      "-w",
      "-Wno-everything", "-ferror-limit=0",   "-fdeclspec",          "-fno-spell-checking"};
  llvm::append_range(arguments, unit.flags.language);
  for (const IncludeFolder& folder : unit.flags.folders) {
    constexpr std::array kOptions = {"-iquote", "-I", "-isystem", "-idirafter"};
    arguments.insert(arguments.end(), {kOptions.at(static_cast<size_t>(folder.kind)), folder.path});
  }
  for (const auto& [name, definition] : unit.flags.macros) {
    const auto [parameters, body] = llvm::StringRef(definition).split(' ');
    arguments.push_back(("-D" + name + parameters + "=" + body).str());
  }
  arguments.insert(arguments.end(), {"-xc++", unit.file});
  return arguments;
}

}  // namespace

Compiler::Compiler(const Unit& unit, HeaderIndex* headers, const std::string& preamble)
    : unit_(unit), files_(new RecordingFiles(unit, headers, llvm::sys::path::parent_path(preamble).str())) {
  files_->Retain();
  auto* errors = new ErrorCollector(observations_);
  const std::vector<std::string> arguments = driverArguments(unit);
  clang::DiagnosticOptions quiet;
  quiet.IgnoreWarnings = true;
  clang::CreateInvocationOptions options;
  options.Diags = clang::CompilerInstance::createDiagnostics(*files_, quiet, errors, /*ShouldOwnClient=*/false);
  options.VFS = files_;
  options.RecoverOnError = true;
  std::shared_ptr<clang::CompilerInvocation> invocation = clang::createInvocation(
      llvm::map_to_vector(arguments, [](const std::string& argument) { return argument.c_str(); }), options);
  if (!invocation) return;
  // A flag that Clang does not know is harmless unless the code needs it, and then the code has errors.
  observations_.errors.clear();

  // Set here, because the driver would insist on a CUDA toolkit.
  invocation->getLangOpts().CUDA = unit.flags.gpu != Gpu::None;
  invocation->getFrontendOpts().SkipFunctionBodies = true;
  clang::PreprocessorOptions& preprocessor = invocation->getPreprocessorOpts();
  preprocessor.ImplicitPCHInclude = preamble;
  // The cache has compared the preamble's inputs by content, and fits() its macros.
  preprocessor.DisablePCHOrModuleValidation = clang::DisableValidationForModuleKind::PCH;
  preprocessor.AllowPCHWithCompilerErrors = true;
  // Defines __clang_analyzer__, as clang-tidy does.
  preprocessor.SetUpStaticAnalyzer = true;
  // Libraries would take it for a sign that the toolkit's headers are there.
  if (unit.flags.gpu != Gpu::None) preprocessor.addMacroUndef("__CUDA__");
  preprocessor.WriteCommentListToPCH = false;
  addStandInHeaders(*invocation);

  instance_ = new clang::CompilerInstance(std::move(invocation));
  instance_->setVirtualFileSystem(files_);
  instance_->createDiagnostics(errors, /*ShouldOwnClient=*/false);
  // After a fatal error Clang would instantiate no more templates.
  instance_->getDiagnostics().setFatalsAsError(true);
  instance_->createFileManager();
}

void Compiler::addPrelude(const std::string& name, const std::string& text) {
  if (instance_ == nullptr) return;
  const std::string path = "/<" + name + ">";
  instance_->getPreprocessorOpts().addRemappedFile(
      path, llvm::MemoryBuffer::getMemBufferCopy("#pragma clang system_header\n" + text, path).release());
  instance_->getPreprocessorOpts().Includes.push_back(path);
}

void Compiler::addGpuPrelude() {
  if (unit_.flags.gpu != Gpu::None) addPrelude("cuda", cudaPrelude());
}

void Compiler::replaceSource(const std::string& text) {
  if (instance_ == nullptr) return;
  instance_->getPreprocessorOpts().addRemappedFile(unit_.file,
                                                   llvm::MemoryBuffer::getMemBufferCopy(text, unit_.file).release());
}

llvm::Error Compiler::begin(clang::FrontendAction& action) {
  clang::noteBottomOfStack();
  if (instance_ != nullptr) {
    llvm::append_range(instance_->getPreprocessorOpts().Includes, unit_.flags.forcedIncludes);
    if (!instance_->createTarget()) {  // A processor that only GCC knows.
      instance_->getTargetOpts().CPU.clear();
      instance_->getTargetOpts().TuneCPU.clear();
      instance_->getDiagnostics().Reset(/*soft=*/true);
      if (instance_->createTarget()) observations_.errors.clear();
    }
  }
  if (instance_ == nullptr || !instance_->hasTarget() ||
      !action.BeginSourceFile(*instance_, instance_->getFrontendOpts().Inputs.front())) {
    return report::failure(observations_.errors.empty() ? "Clang rejects the flags" : observations_.errors[0].message);
  }
  if (unit_.search != ProjectSearch::Never) searchProject();
  predefineInUserCode(instance_->getPreprocessor(), unit_.flags);
  trackIncludes(instance_->getPreprocessor(), unit_.flags.macros, observations_);
  return llvm::Error::success();
}

void Compiler::searchProject() {
  clang::Preprocessor& preprocessor = instance_->getPreprocessor();
  const auto folder = [&](llvm::StringRef name) {
    return clang::DirectoryLookup(*instance_->getFileManager().getOptionalDirectoryRef(name), clang::SrcMgr::C_User,
                                  /*isFramework=*/false);
  };
  clang::HeaderSearch& search = preprocessor.getHeaderSearchInfo();
  if (unit_.search == ProjectSearch::First)
    search.AddSearchPath(folder(RecordingFiles::kExactSearch), /*isAngled=*/false);
  search.AddSystemSearchPath(folder(RecordingFiles::kLenientSearch));
  files_->setIncluder([&preprocessor]() -> std::string {
    const clang::SourceManager& sources = preprocessor.getSourceManager();
    const clang::PreprocessorLexer* lexer = preprocessor.getCurrentFileLexer();
    if (lexer == nullptr || sources.isInSystemHeader(sources.getLocForStartOfFile(lexer->getFileID()))) return "";
    return pathOf(sources, lexer->getFileID());
  });
}

std::vector<report::Note> Compiler::gaps() const {
  std::vector<report::Note> gaps = observations_.reach.missing;
  const std::vector<CompileError>& errors = observations_.errors;
  if (errors.empty()) return gaps;
  std::string message = "does not compile: " + errors.front().message;
  if (errors.size() > 1) message += " (and " + std::to_string(errors.size() - 1) + " more)";
  gaps.push_back({placeOf(instance_->getSourceManager(), errors.front().location), message});
  return gaps;
}

std::vector<report::Note> Compiler::errors() const {
  std::vector<report::Note> notes;
  notes.reserve(observations_.errors.size());
  for (const CompileError& error : observations_.errors) {
    notes.push_back({placeOf(instance_->getSourceManager(), error.location), error.message});
    notes.back().place.sourceLine.clear();
  }
  return notes;
}

void Compiler::dependOn(const std::string& path) { files_->record(path); }

Dependencies Compiler::dependencies() const { return files_->dependencies(); }

std::string pathOf(const clang::SourceManager& sources, clang::FileID file) {
  const clang::OptionalFileEntryRef entry = sources.getFileEntryRefForID(file);
  if (!entry) return "";
  llvm::SmallString<256> name = entry->getName();
  sources.getFileManager().makeAbsolutePath(name);
  return report::absolutePath(name, "/");
}

report::Place placeOf(const clang::SourceManager& sources, clang::SourceLocation location) {
  if (location.isInvalid()) return {};
  const auto [file, offset] = sources.getDecomposedLoc(sources.getFileLoc(location));
  report::Place place;
  // A header that is reached through a link is still one header.
  place.path = realPath(pathOf(sources, file));
  const std::optional<llvm::StringRef> text = sources.getBufferDataOrNone(file);
  if (place.path.empty() || !text) return place;
  place.line = sources.getLineNumber(file, offset);
  place.column = sources.getColumnNumber(file, offset);
  llvm::StringRef line = text->slice(offset - (place.column - 1), text->find_first_of("\r\n", offset));
  if (place.line == 1 && place.column > 3 && line.consume_front("\xEF\xBB\xBF")) place.column -= 3;
  place.sourceLine = line.str();
  return place;
}

}  // namespace tensor_tidy::driver
