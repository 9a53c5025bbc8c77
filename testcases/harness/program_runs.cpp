#include "testcases/harness/program_runs.h"

#include <llvm/Support/Allocator.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>

#include <future>

#include "testcases/harness/batch_source.h"

namespace tensor_tidy::cases {
namespace {

using Programs = std::vector<const Program*>;

bool isCorrect(const Program* program) { return program->expectation.outcomes.contains("passes"); }

/// Builds and runs the programs of one library. Threads may share it, each with programs of its own.
class Builder {
 public:
  Builder(const Settings& settings, const Recipe& recipe, Library library, const Programs& sharing, Runs& results)
      : settings_(settings), recipe_(recipe), link_(settings.linkFlags(library)), results_(results) {
    compile_ = Command{settings.compiler} + settings.compileFlags(library) + recipe.flags +
               Command{"-O0", "-gline-tables-only", "-Wno-everything"};
    if (sharing.empty()) return;
    const std::string header = settings.work / recipe.name / (library == Library::Torch ? "torch.h" : "onnxruntime.h");
    writeFile(header, sharedHeaders(sharing));
    // If one program names a header that does not exist, all are built alone, and only that one fails.
    const Command precompile{"-fpch-instantiate-templates", "-c", "-xc++-header", header, "-o", header + ".pch"};
    if (run(compile_ + precompile, settings.work).status == 0) precompiled_ = {"-include-pch", header + ".pch"};
  }

  void runAlone(const Program* program) const {
    const Path folder = program->source.parent_path();
    const Completed built = build(program->source, canShareHeaders(program->text) ? precompiled_ : Command{});
    for (const Command& launcher : launchersOf(program)) {
      const Completed done = built.status == 0 ? run(launcher + Command{folder / "program"}, folder) : Completed();
      const std::string trouble = built.status == 0 ? "" : "the program does not build:\n" + built.err;
      results_.at(program).push_back({done.status, done.out + done.err, trouble});
    }
  }

  void runTogether(Programs programs, const Path& source) const {
    // In a namespace, main has no implicit return, and one program's globals would be made for all.
    const Command strict =
        precompiled_ + Command{"-Werror=return-type", "-Werror=global-constructors", "-ferror-limit=0"};
    while (!programs.empty() && !precompiled_.empty()) {
      writeFile(source, batchSource(programs));
      const Completed built = build(source, strict);
      if (built.status == 0) {
        for (const Command& launcher : launchersOf(programs.front()))
          collect(programs, run(launcher + Command{source.parent_path() / "program"}, settings_.work));
        return;
      }
      const auto ejected = std::erase_if(programs, [&](const Program* program) {
        const bool blamed = llvm::StringRef(built.err).contains(program->source.parent_path().string());
        if (blamed) runAlone(program);
        return blamed;
      });
      if (ejected == 0) break;
    }
    for (const Program* program : programs) runAlone(program);
  }

 private:
  const std::vector<Command>& launchersOf(const Program* program) const {
    return isCorrect(program) ? recipe_.correctLaunchers : recipe_.faultyLaunchers;
  }

  Completed build(const Path& source, const Command& flags) const {
    return run(compile_ + flags + Command{source, "-o", "program"} + link_, source.parent_path());
  }

  void collect(const Programs& programs, const Completed& batch) const {
    const std::string said = "the batch ended with status " + std::to_string(batch.status) + ":\n" + batch.err;
    bool anyReport = false;
    for (const Program* program : programs) {
      const Path folder = program->source.parent_path();
      Ran& result = results_.at(program).emplace_back();
      if (!std::filesystem::exists(folder / kStatusFile)) {
        result.trouble = "the program was not run: " + said;
        continue;
      }
      result.status = std::stoi(readFile(folder / kStatusFile));
      result.output = readFile(folder / kOutputFile);
      std::filesystem::remove(folder / kStatusFile);
      const llvm::StringRef output = result.output;
      anyReport |= output.contains("Sanitizer: ") || output.contains(": runtime error: ");
    }
    // The batch itself returns 0, so its status is tensorsan's verdict on the children.
    if (anyReport == (batch.status != 0)) return;
    for (const Program* program : programs) results_.at(program).back().trouble = said;
  }

  const Settings& settings_;
  const Recipe& recipe_;
  Command compile_;
  Command precompiled_;
  Command link_;
  Runs& results_;
};

}  // namespace

Recipe sanitizedRecipe(const Settings& settings) {
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  llvm::SmallVector<const char*> words;
  llvm::cl::TokenizeGNUCommandLine(runOrThrow({settings.runner, "--cxxflags"}, settings.work).out, saver, words);
  const Command watched{settings.runner, "--"};
  return {"sanitized", {words.begin(), words.end()}, {watched}, {watched}};
}

Recipe differentialRecipe(const Settings& settings) {
  const Path everything = settings.work / "suppressions";
  writeFile(everything, "*:*\n");
  const Command watched{settings.runner, "--quiet", "--"};
  const Command suppressed = Command{"TENSORSAN_OPTIONS=suppressions='" + everything.string() + "'"} + watched;
  return {"plain", {}, {Command(), watched}, {Command(), suppressed}};
}

Runs buildAndRun(const Programs& programs, const Recipe& recipe, const Settings& settings) {
  Runs results;
  std::map<Library, Programs> byLibrary;
  for (const Program* program : programs) {
    results[program] = {};
    byLibrary[program->library].push_back(program);
  }
  for (const auto& [library, members] : byLibrary) {
    Programs sharing;
    Programs alone;
    for (const Program* program : members) (canShareHeaders(program->text) ? sharing : alone).push_back(program);
    const Builder builder(settings, recipe, library, sharing, results);

    // Correct programs get a batch of their own, which must leave tensorsan's status at 0.
    std::map<std::string, Programs> batches;
    for (const Program* program : sharing) {
      batches[isCorrect(program) ? "batch-correct" : "batch-faulty"].push_back(program);
    }
    std::vector<std::future<void>> jobs;
    jobs.reserve(batches.size());
    for (const auto& [name, batch] : batches) {
      jobs.push_back(std::async(std::launch::async, &Builder::runTogether, &builder, batch,
                                settings.work / recipe.name / name / "batch.cpp"));
    }
    for (const Program* program : alone) builder.runAlone(program);
    for (auto& job : jobs) job.get();
  }
  return results;
}

}  // namespace tensor_tidy::cases
