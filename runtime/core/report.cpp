#include "runtime/core/report.h"

#include <pthread.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>

#include "runtime/core/helper.h"
#include "runtime/core/large_stack.h"
#include "runtime/core/libraries.h"
#include "runtime/core/session.h"
#include "runtime/core/state.h"

namespace tensorsan {
namespace {

struct Rendered {
  std::string text, json, file, line;  ///< All empty if suppressed.
  bool wasCounted = false;
};

constinit std::mutex reportMutex;
constinit std::map<std::string, Rendered>* seen = nullptr;
constinit std::atomic<ReportHandler> reportHandler = nullptr;

/// Faults are the same if the user's frames are, whichever of a library's paths led on from there.
std::string mergeKey(const Fault& fault) {
  std::string key = fault.kind;
  for (const auto& [title, stack] : fault.stacks) {
    for (size_t i = 0; stack != nullptr && i < stack->depth; ++i) {
      if (isUserCode(reinterpret_cast<void*>(stack->frames[i]))) key += " " + std::to_string(stack->frames[i]);
    }
  }
  return key;
}

void appendFrames(const Stack& stack, std::vector<std::string>& arguments) {
  for (size_t i = 0; i < stack.depth; ++i) {
    const uintptr_t call = stack.frames[i] - 1;
    const Module module = moduleAround(call);
    if (module.path == nullptr || isRuntimesFile(module.path)) continue;
    const char tag = isUserCode(reinterpret_cast<void*>(call)) ? kUserFrameTag : kLibraryFrameTag;
    arguments.push_back(tag + spellFrame(call));
  }
}

Rendered render(const Fault& fault) {
  std::vector<std::string> arguments = {
      kRenderCommand, std::to_string(getpid()), programPath(), options().suppressions, fault.kind, fault.message,
      fault.fix};
  for (const auto& [title, stack] : fault.stacks) {
    if (stack == nullptr) continue;
    arguments.push_back(kTitleTag + std::string(title));
    appendFrames(*stack, arguments);
  }
  const HelperResult result = runHelper(std::move(arguments));
  Rendered rendered;
  if (!result.succeeded) {
    rendered.text = processTag() + "ERROR: TensorSanitizer: " + fault.kind + ": " + fault.message +
                    "\n  no stacks: " + result.output + "\n  fix: " + fault.fix + "\n";
    return rendered;
  }
  std::string_view rest = result.output;
  for (std::string* field : {&rendered.text, &rendered.json, &rendered.file, &rendered.line}) {
    *field = rest.substr(0, rest.find('\0'));
    rest.remove_prefix(std::min(rest.size(), field->size() + 1));
  }
  return rendered;
}

/// If another thread was reporting, its half-made entry would pass for a suppressed one.
void recoverFromFork() {
  if (!reportMutex.try_lock()) seen = nullptr;
  new (&reportMutex) std::mutex;
}

bool deliver(const Fault& fault, bool isForeign) {
  const Bypass bypass;
  static constinit pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, [] { pthread_atfork(nullptr, nullptr, recoverFromFork); });
  const std::lock_guard lock(reportMutex);
  if (seen == nullptr) seen = new std::map<std::string, Rendered>;
  const auto [entry, isNew] = seen->try_emplace(mergeKey(fault));
  Rendered& rendered = entry->second;
  if (isNew) onLargeStack([&] { rendered = render(fault); });
  if (rendered.text.empty()) {
    ++counters().suppressed;
    return false;
  }
  if (const ReportHandler handler = isForeign ? nullptr : reportHandler.load()) {
    const auto line = static_cast<int>(std::strtol(rendered.line.c_str(), nullptr, 10));
    if (handler(fault.kind, rendered.text.c_str(), rendered.file.c_str(), line)) return true;
  }
  noteReportInThisProcess();
  if (rendered.wasCounted) {
    ++counters().repeats;
    return true;
  }
  rendered.wasCounted = true;
  ++counters().reports;
  appendToSession(kReportsFile, rendered.json);
  if (isForeign) return true;
  print(rendered.text);
  if (options().haltOnError) {
    std::fflush(stdout);
    _exit(options().exitCode);
  }
  return true;
}

}  // namespace

bool report(const Fault& fault) { return deliver(fault, false); }
void recordForeignReport(const Fault& fault) { deliver(fault, true); }
void setReportHandler(ReportHandler handler) { reportHandler = handler; }

}  // namespace tensorsan
