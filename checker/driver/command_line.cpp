#include "checker/driver/command_line.h"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Threading.h>

#include <algorithm>

#include "checker/report/files.h"

namespace tensor_tidy::driver {
namespace {

namespace cl = llvm::cl;
using Action = CommandLine::Action;
using Text = cl::opt<std::string>;
using Switch = cl::opt<bool>;
using Number = cl::opt<unsigned>;
using List = cl::list<std::string>;

struct Options {
  List paths{cl::Positional};
  List exclude{"exclude"};
  List extraArg{"extra-arg"};
  List extraArgBefore{"extra-arg-before"};
  List devices{"devices", cl::CommaSeparated};
  List model{"model"};
  Text database{"p"};
  Text torch{"torch"};
  Text configFile{"config-file"};
  Text config{"config"};
  Text checks{"checks"};
  Text warningsAsErrors{"warnings-as-errors"};
  Text headerFilter{"header-filter"};
  Text excludeHeaderFilter{"exclude-header-filter"};
  Text format{"format", cl::init("text")};
  Text failOn{"fail-on", cl::init("error")};
  Text baseline{"baseline"};
  Text writeBaseline{"write-baseline"};
  Text changedSince{"changed-since"};
  Text exportFixes{"export-fixes"};
  Text explain{"explain"};
  Number jobs{"jobs"};
  cl::alias j{"j", cl::aliasopt(jobs), cl::Prefix};
  Number timeout{"timeout", cl::init(300)};
  Number cacheSize{"cache-size", cl::init(2048)};
  Switch fix{"fix"};
  Switch diff{"diff"};
  Switch sites{"sites"};
  Switch allowIncomplete{"allow-incomplete"};
  Switch allowNoChecks{"allow-no-checks"};
  Switch noCache{"no-cache"};
  Switch quiet{"quiet"};
  Switch verbose{"verbose"};
  Switch useColor{"use-color"};
  Switch listChecks{"list-checks"};
  Switch help{"help"};
  cl::alias h{"h", cl::aliasopt(help)};
  Switch version{"version"};
};

template <typename T>
std::optional<T> ifGiven(const cl::opt<T>& option) {
  return option.getNumOccurrences() > 0 ? std::optional(option.getValue()) : std::nullopt;
}

Action actionOf(const Options& options) {
  if (options.help) return Action::Help;
  if (options.version) return Action::Version;
  if (options.listChecks) return Action::ListChecks;
  if (ifGiven(options.explain)) return Action::Explain;
  if (options.diff) return Action::Diff;
  return options.fix ? Action::Fix : Action::Check;
}

llvm::Error checkValues(const Options& options) {
  // An unset variable in a CI script must not change what the gate does.
  for (const Text* option : {&options.database, &options.torch, &options.configFile, &options.baseline,
                             &options.writeBaseline, &options.changedSince, &options.exportFixes}) {
    if (ifGiven(*option) == "") return report::failure("--" + option->ArgStr + " needs a value");
  }
  if (!report::parseFormat(options.format)) {
    return report::failure("unknown format '" + options.format + "'; choose text, sarif, github or gitlab");
  }
  if (options.failOn != "error" && options.failOn != "warning" && options.failOn != "unknown") {
    return report::failure("--fail-on takes error, warning or unknown, not '" + options.failOn + "'");
  }
  if (options.timeout == 0 || options.cacheSize == 0)
    return report::failure("--timeout and --cache-size must be above 0");
  const auto clash = [](const cl::Option& one, const cl::Option& other) {
    return one.getNumOccurrences() > 0 && other.getNumOccurrences() > 0
               ? report::failure("--" + one.ArgStr + " cannot be combined with --" + other.ArgStr)
               : llvm::Error::success();
  };
  if (llvm::Error error = clash(options.diff, options.fix)) return error;
  if (llvm::Error error = clash(options.config, options.configFile)) return error;
  if (llvm::Error error = clash(options.writeBaseline, options.changedSince)) return error;
  if (llvm::Error error = clash(options.diff, options.sites)) return error;
  if (options.sites && options.format != "text" && options.format != "sarif")
    return report::failure("--sites needs --format=text or sarif; --fail-on=unknown shows unknown sites in any format");
  return options.format == "text" ? llvm::Error::success() : clash(options.diff, options.format);
}

}  // namespace

llvm::Expected<CommandLine> parseCommandLine(std::vector<const char*> words) {
  CommandLine result;
  const auto dashes =
      std::ranges::find(words, llvm::StringRef("--"), [](const char* word) { return llvm::StringRef(word); });
  if (dashes != words.end()) result.flags.emplace(dashes + 1, words.end());
  words.erase(dashes, words.end());

  // LLVM's libraries register hundreds of options of their own, some only when first asked.
  cl::getRegisteredOptions();
  cl::ResetCommandLineParser();
  const Options options;
  std::string problems;
  llvm::raw_string_ostream problemStream(problems);
  if (!cl::ParseCommandLineOptions(static_cast<int>(words.size()), words.data(), "", &problemStream)) {
    llvm::StringRef text = llvm::StringRef(problems).trim();
    text.consume_front("tensor-tidy: ");
    return report::failure(
        text.empty() ? "wrong usage; see --help"
                     : text.split(".  Try:").first +
                           (text.contains("Did you mean") ? "; did you mean" + text.split("Did you mean").second : ""));
  }
  if (llvm::Error error = checkValues(options)) return error;

  llvm::SmallString<256> folder;
  if (const std::error_code error = llvm::sys::fs::real_path(".", folder)) {
    return report::failure("cannot find the working folder: " + error.message());
  }
  result.workingFolder = std::string(folder);
  const auto absolute = [&](const std::string& path) {
    return path.empty() ? path : report::absolutePath(path, folder);
  };
  const auto allAbsolute = [&](const List& paths) {
    std::vector<std::string> list;
    llvm::transform(paths, std::back_inserter(list), absolute);
    return list;
  };

  result.action = actionOf(options);
  result.explained = options.explain;
  result.paths = allAbsolute(options.paths);
  result.database = absolute(options.database);
  if (result.paths.empty() && result.database.empty()) result.paths = {result.workingFolder};
  result.excluded = {options.exclude.begin(), options.exclude.end()};
  result.extraArguments = {options.extraArg.begin(), options.extraArg.end()};
  result.extraArgumentsBefore = {options.extraArgBefore.begin(), options.extraArgBefore.end()};
  result.torch = absolute(options.torch);
  result.configFile = absolute(options.configFile);
  result.config = options.config;
  result.checks = ifGiven(options.checks);
  result.warningsAsErrors = ifGiven(options.warningsAsErrors);
  result.headerFilter = ifGiven(options.headerFilter);
  result.excludeHeaderFilter = ifGiven(options.excludeHeaderFilter);
  result.devices = {options.devices.begin(), options.devices.end()};
  result.models = allAbsolute(options.model);
  result.format = *report::parseFormat(options.format);
  result.failOn = options.failOn == "error" ? report::Level::Error : report::Level::Warning;
  result.failsOnUnknown = options.failOn == "unknown";
  result.listsSites = options.sites;
  result.allowIncomplete = options.allowIncomplete;
  result.allowNoChecks = options.allowNoChecks;
  result.baseline = absolute(options.baseline);
  result.writeBaseline = absolute(options.writeBaseline);
  result.changedSince = options.changedSince;
  result.exportFixes = absolute(options.exportFixes);
  result.jobs = llvm::hardware_concurrency(options.jobs).compute_thread_count();
  result.timeoutSeconds = options.timeout;
  result.cacheMegabytes = options.cacheSize;
  result.noCache = options.noCache;
  result.quiet = options.quiet;
  result.verbose = options.verbose;
  result.colour = ifGiven(options.useColor);
  return result;
}

const char* helpText() {
  return R"(usage: tensor-tidy [PATH...] [-p BUILD_DIR] [options] [-- compiler flags]
Finds misuse of tensor memory in C++ files and folders. Needs no build files.

  -p DIR, --torch DIR     where compile_commands.json and LibTorch are
  --exclude=GLOB          leave out files or folders
  --checks=GLOBS          as in clang-tidy; .clang-tidy and NOLINT apply too
  --devices=cpu,cuda      where the program is deployed
  --model=FILE            a TorchScript archive that the program loads
  --fix, --diff           apply the certain fixes, or print them as a patch
  --export-fixes=FILE     write findings and fixes as clang-tidy's YAML
  --format=FORMAT         text, sarif, github or gitlab
  --sites                 list what is proved of each site, or why it is not
  --fail-on=LEVEL         warning, or unknown for sites that are not proved too
  --allow-incomplete      pass even if something could not be analysed
  --write-baseline=FILE   record today's findings
  --baseline=FILE         report only findings that are not in FILE
  --changed-since=REV     report only findings that the change touches
  -j N, --timeout=SECS    parallel jobs (all cores), time per file (300)
  --no-cache, --cache-size=MB, --quiet, --verbose
  --list-checks, --explain CHECK, --version

Exit status: 0 clean, 1 findings, 2 wrong usage or incomplete analysis.
)";
}

}  // namespace tensor_tidy::driver
