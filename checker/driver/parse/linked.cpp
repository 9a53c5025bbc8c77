#include "checker/driver/parse/linked.h"

#include <clang/Basic/FileManager.h>
#include <clang/Basic/SourceManager.h>

#include "checker/driver/cache/codec.h"
#include "checker/driver/parse/recording_files.h"
#include "checker/ir/link.h"
#include "checker/ir/storage.h"
#include "checker/report/files.h"
#include "checker/report/spelling.h"

namespace tensor_tidy::driver {
namespace {

struct Blob {
  std::string program;
  FunctionSpans functions;
  /// Findings quote the text, and a comment in it may silence them. So an edit changes the name, if not the program.
  std::uint64_t textHash = 0;
};

llvm::Expected<Program> load(const std::string& name, const Store& store, FunctionSpans& functions) {
  std::optional<Blob> blob = decode<Blob>(store.get(name).value_or(""));
  if (!blob) {
    store.remove(name);
    return report::failure("the cache has lost a program; check again");
  }
  functions.merge(blob->functions);
  return readProgram(blob->program);
}

/// The text of the files that a program names, read as its parse read them.
class Texts {
 public:
  Texts(const Unit& unit, const Program& program)
      : program_(program),
        recorded_(new RecordingFiles(unit, nullptr, "")),
        files_({}, recorded_),
        diagnostics_(clang::DiagnosticIDs::create(), options_, new clang::IgnoringDiagConsumer),
        sources_(diagnostics_, files_) {
    sources_.setMainFileID(open(0));
  }

  clang::SourceLocation locate(Location location) {
    const Position& position = program_.positions[location];
    const clang::FileID file = position.line == 0 ? clang::FileID() : open(position.file);
    return file.isValid() ? sources_.translateLineCol(file, position.line, position.column) : clang::SourceLocation();
  }

  const clang::SourceManager& sources() const { return sources_; }
  RecordingFiles& recorded() { return *recorded_; }

 private:
  clang::FileID open(std::uint32_t index) {
    const auto [known, isNew] = opened_.try_emplace(index);
    if (!isNew) return known->second;
    if (const auto file = files_.getOptionalFileRef(program_.files[index], /*OpenFile=*/true))
      known->second = sources_.getOrCreateFileID(*file, clang::SrcMgr::C_User);
    return known->second;
  }

  const Program& program_;
  llvm::IntrusiveRefCntPtr<RecordingFiles> recorded_;
  clang::FileManager files_;
  clang::DiagnosticOptions options_;
  clang::DiagnosticsEngine diagnostics_;
  clang::SourceManager sources_;
  std::map<std::uint32_t, clang::FileID> opened_;
};

}  // namespace

StoredProgram storeProgram(const UnitResult& result, const FunctionSpans& functions, const std::vector<Input>& inputs,
                           const Store& store) {
  if (result.linkage.wanted.empty() && result.linkage.exports.empty()) return {};
  Blob blob{"", functions};
  llvm::raw_string_ostream out(blob.program);
  writeProgram(result.program, out);
  for (const Input& input : inputs) blob.textHash += input.kind == Input::Kind::File ? input.content : 0;
  const std::string bytes = encode(blob);
  const std::string name = "program-" + report::digest(bytes);
  // A program that cannot be kept must still be missed by whoever needs it.
  store.put(name, bytes);
  return {name, result.linkage};
}

llvm::Expected<Outcome> analyseLinked(const Unit& unit, const std::vector<std::string>& blobs, const Store& store) {
  FunctionSpans functions;
  llvm::Expected<Program> program = load(blobs.front(), store, functions);
  if (!program) return program.takeError();
  for (const std::string& blob : llvm::drop_begin(blobs)) {
    llvm::Expected<Program> other = load(blob, store, functions);
    if (!other) return other.takeError();
    link(*program, *other);
  }
  Texts texts(unit, *program);
  const UnitResult result =
      checkLinked(*program, unit.analysis, [&](Location location) { return texts.locate(location); });
  clang::LangOptions language;
  std::vector<std::string> includes;
  clang::LangOptions::setLangDefaults(language, clang::Language::CXX, {}, includes, clang::LangStandard::lang_cxx17);
  Outcome outcome;
  addPlainFindings(result, texts.sources(), language, functions, outcome.report);
  outcome.report.models = result.modelFiles;
  for (const std::string& model : llvm::concat<const std::string>(result.modelFiles, unit.analysis.models))
    texts.recorded().record(model);
  outcome.dependencies = texts.recorded().dependencies();
  return outcome;
}

}  // namespace tensor_tidy::driver
