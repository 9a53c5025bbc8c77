#include "runtime/runner/render.h"

#include <llvm/DebugInfo/Symbolize/Symbolize.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Path.h>

#include "checker/report/spelling.h"
#include "runtime/core/protocol.h"
#include "runtime/runner/kinds.h"
#include "runtime/runner/suppressions.h"

namespace tensorsan {
namespace {

using tensor_tidy::report::printable;
using tensor_tidy::report::validUtf8;

struct Frame {
  std::string function, file, module;
  unsigned line = 0, column = 0;
  uint64_t offset = 0;
  bool isUsers = false;
};

struct Trace {
  std::string title;
  std::vector<Frame> frames;

  const Frame* firstOfUser() const {
    const auto found = llvm::find_if(frames, [](const Frame& frame) { return frame.isUsers; });
    return found != frames.end() ? &*found : nullptr;
  }
};

/// The libraries' inline functions and the sanitizers are compiled into the user's modules.
bool isLibraryCode(llvm::StringRef symbol, llvm::StringRef file) {
  const auto inFolder = [&](const char* folder) { return file.contains(folder); };
  const auto named = [&](const char* prefix) { return symbol.starts_with(prefix); };
  if (llvm::any_of(std::array{"/include/c++/", "/include/ATen/", "/include/c10/", "/include/torch/", "/opencv2/",
                              "/onnxruntime_cxx_", "/include/openvino/", "/include/gtest/", "/include/tensorsan/",
                              "/compiler-rt/"},
                   inFolder) ||
      llvm::any_of(std::array{"_start", "__asan", "__ubsan", "__interceptor", "___interceptor", "__wrap_", "_Zd"},
                   named)) {
    return true;
  }
  if (!symbol.consume_front("_Z")) return false;
  symbol = symbol.ltrim("ZNKROL");
  return llvm::any_of(std::array{"St", "Sa", "9__gnu_cxx", "2at", "3c10", "5torch", "2cv", "3Ort", "2ov", "7testing",
                                 "6__asan", "7__ubsan", "11__sanitizer", "9tensorsan"},
                      named);
}

llvm::symbolize::LLVMSymbolizer makeSymbolizer() {
  llvm::symbolize::LLVMSymbolizer::Options options;
  options.Demangle = false;
  return llvm::symbolize::LLVMSymbolizer(options);
}

/// One address gives several frames where calls were inlined.
void symbolise(llvm::symbolize::LLVMSymbolizer& symbolizer, llvm::StringRef argument, std::vector<Frame>& frames) {
  const auto [offset, module] = argument.drop_front().split(' ');
  Frame frame;
  frame.module = module;
  offset.getAsInteger(16, frame.offset);
  auto inlined =
      symbolizer.symbolizeInlinedCode(frame.module, {frame.offset, llvm::object::SectionedAddress::UndefSection});
  const llvm::DIInliningInfo found = llvm::expectedToOptional(std::move(inlined)).value_or(llvm::DIInliningInfo());
  for (uint32_t i = 0; i < std::max(found.getNumberOfFrames(), 1U); ++i) {
    const llvm::DILineInfo info = i < found.getNumberOfFrames() ? found.getFrame(i) : llvm::DILineInfo();
    llvm::SmallString<128> file(info.Line != 0 ? info.FileName : "");
    llvm::sys::path::remove_dots(file, /*remove_dot_dot=*/true);
    frame.function = info.FunctionName == llvm::DILineInfo::BadString ? "" : llvm::demangle(info.FunctionName);
    frame.file = file.str();
    frame.line = info.Line;
    frame.column = info.Column;
    frame.isUsers = argument.front() == kUserFrameTag && !isLibraryCode(info.FunctionName, file);
    frames.push_back(frame);
  }
}

std::string place(const Frame& frame) {
  if (frame.file.empty()) return "(" + frame.module + "+0x" + llvm::utohexstr(frame.offset, true) + ")";
  return frame.file + ":" + std::to_string(frame.line) + (frame.column != 0 ? ":" + std::to_string(frame.column) : "");
}

std::string shortened(const std::string& function) {
  constexpr size_t kLongest = 120;
  return function.size() <= kLongest ? function : function.substr(0, kLongest) + "...";
}

/// The user's frames, then the library function that the innermost of them called.
void writeTrace(const Trace& trace, llvm::raw_ostream& out) {
  out << "  " << trace.title << " here:\n";
  const Frame* first = trace.firstOfUser();
  int number = 0;
  for (const Frame& frame : trace.frames) {
    // Without any frame of the user's, the libraries' named frames say where it happened.
    constexpr int kMostOfLibraries = 8;
    if (first != nullptr ? !frame.isUsers : frame.function.empty() || number == kMostOfLibraries) continue;
    out << "    #" << number++ << " " << printable(shortened(frame.function) + " " + place(frame)) << "\n";
  }
  if (first != nullptr && first != trace.frames.data() && !first[-1].function.empty()) {
    out << "    (#0 called " << printable(shortened(first[-1].function)) << ")\n";
  }
}

llvm::json::Array placesOf(const std::vector<Trace>& traces) {
  llvm::json::Array places;
  for (const Trace& trace : traces) {
    const Frame frame = trace.firstOfUser() != nullptr ? *trace.firstOfUser() : Frame();
    places.push_back(llvm::json::Object{{"title", trace.title},
                                        {"file", validUtf8(frame.file)},
                                        {"module", validUtf8(frame.module)},
                                        {"line", frame.line},
                                        {"column", frame.column},
                                        {"function", validUtf8(frame.function)}});
  }
  return places;
}

bool isSuppressed(const Suppressions& suppressions, llvm::StringRef kind, const std::vector<Trace>& traces) {
  const auto matches = [&](const Frame& frame) {
    return suppressions.matches(kind, frame.function) || suppressions.matches(kind, frame.file) ||
           suppressions.matches(kind, frame.module);
  };
  return llvm::any_of(kKinds, [&](const Kind& known) { return known.isOurs && known.name == kind; }) &&
         llvm::any_of(traces, [&](const Trace& trace) { return llvm::any_of(trace.frames, matches); });
}

}  // namespace

llvm::Expected<std::string> render(llvm::ArrayRef<const char*> arguments) {
  constexpr size_t kFixedArguments = 6;
  if (arguments.size() < kFixedArguments) return llvm::createStringError("too few arguments");
  const std::string process = arguments[0], program = arguments[1], kind = arguments[3], message = arguments[4],
                    fix = arguments[5];
  auto suppressions = Suppressions::read(arguments[2]);
  if (!suppressions) return suppressions.takeError();

  llvm::symbolize::LLVMSymbolizer symbolizer = makeSymbolizer();
  std::vector<Trace> traces;
  for (const llvm::StringRef argument : arguments.drop_front(kFixedArguments)) {
    if (argument.starts_with(kTitleTag)) {
      traces.push_back({argument.drop_front().str(), {}});
    } else if (!traces.empty() && !argument.empty()) {
      symbolise(symbolizer, argument, traces.back().frames);
    }
  }
  if (isSuppressed(*suppressions, kind, traces)) return "";

  std::string answer;
  llvm::raw_string_ostream out(answer);
  out << "==" << process << "==ERROR: TensorSanitizer: " << kind << ": " << printable(message) << "\n";
  Frame blamed;
  for (const Trace& trace : traces) {
    writeTrace(trace, out);
    if (!blamed.isUsers && trace.firstOfUser() != nullptr) blamed = *trace.firstOfUser();
  }
  out << "  fix: " << fix << "\nSUMMARY: TensorSanitizer: " << kind;
  if (blamed.isUsers) out << " " << printable(place(blamed) + " in " + shortened(blamed.function));
  out << "\n" << '\0';
  out << llvm::json::Value(llvm::json::Object{{"kind", kind},
                                              {"message", validUtf8(message)},
                                              {"fix", fix},
                                              {"program", validUtf8(program)},
                                              {"places", placesOf(traces)}})
      << "\n"
      << '\0' << blamed.file << '\0' << blamed.line << '\0';
  return answer;
}

std::string nameFunctions(llvm::StringRef frame) {
  llvm::symbolize::LLVMSymbolizer symbolizer = makeSymbolizer();
  std::vector<Frame> frames;
  symbolise(symbolizer, kUserFrameTag + frame.str(), frames);
  std::string names;
  for (const Frame& each : frames) names += each.function + "\n";
  return names;
}

}  // namespace tensorsan
