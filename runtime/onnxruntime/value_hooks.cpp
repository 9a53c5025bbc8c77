// ONNX Runtime's values over external memory. Its whole interface is one table of functions, patched in place.
#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <span>

#include "runtime/core/borrows.h"
#include "runtime/core/guards.h"
#include "runtime/core/hook.h"
#include "runtime/core/libraries.h"
#include "runtime/core/margins.h"
#include "runtime/core/session.h"
#include "runtime/core/state.h"
#include "runtime/core/symbols.h"
#include "runtime/core/wording.h"
#include "runtime/dump/onnxruntime_values.h"
#include "runtime/onnxruntime/api.h"

namespace tensorsan::onnxruntime {
namespace {

constexpr const char* kName = "ONNX Runtime";

constexpr const char* kNoun = "Ort::Value";

/// Counts what may end a value's life or change its memory, so that no description is trusted across that.
constinit std::atomic<uint64_t> generation = 1;

struct Exposed {
  const void* value = nullptr;
  uint64_t generation = 0;
  View view;
};
constinit thread_local Exposed exposed;

void findOwners(uintptr_t address, const Block* /*block*/, Owners& owners) {
  if (exposed.view.data == address && exposed.generation == generation) owners.add({.view = exposed.view});
}

constinit void** table = nullptr;
constinit unsigned long tableVersion = 0;
constinit std::array<std::atomic<void*>, kGetTensorData.index + 1> replaced{};

Status createTensor(const void* memoryInfo, void* data, size_t bytes, const int64_t* shape, size_t rank, int type,
                    void** value) {
  Status status = call(kCreateTensorWithData, memoryInfo, data, bytes, shape, rank, type, value);
  View view{.noun = kNoun, .data = reinterpret_cast<uintptr_t>(data), .type = elementType(type)};
  if (status != nullptr || view.type.size == 0 || rank > View::kMaxRank || !isHostMemory(memoryInfo)) return status;
  for (const int64_t size : std::span(shape, rank)) view.addDimension(size, 0);
  packStrides(view);
  borrow({.view = view, .handle = *value});
  return status;
}

/// The value whose pointer this thread took last. Null if it has no view.
const View* expose(const void* value) {
  const uint64_t now = generation.load(std::memory_order_relaxed);
  if (exposed.value != value || exposed.generation != now) {
    exposed = {value, now, {.noun = kNoun}};
    if (readValue(value, exposed.view) != nullptr) exposed.view.type = {};
    // The library's own buffers then count as a tensor's in the program's copies.
    const auto block = blockAt(exposed.view.data);
    // AddressSanitizer's blocks have no site, but those of the program's that a value borrows are watched.
    if (block && (block->site != 0 ? isInMainFile(reinterpret_cast<void*>(block->site)) : !block->isWatched)) {
      const StateLock lock;
      mark(block->start, Mark::Storage);
    }
    guardMoreLike(exposed.view.data);
  }
  return exposed.view.type.size != 0 ? &exposed.view : nullptr;
}

/// The C interface has no type, but the C++ wrapper's name has. It is the first of `names`.
ElementType typeInWrapper(std::string_view names) {
  const std::string_view name = names.substr(0, names.find('\n'));
  if (name.find("Ort::") == std::string_view::npos) return {};
  const ElementType type = templateArgumentAfter(name, "::GetTensorMutableData<");
  return type.kind != Scalar::Unknown ? type : templateArgumentAfter(name, "::GetTensorData<");
}

void beforeRead(const void* value, const void* caller) {
  if (Bypass::active()) return;
  checkUse(value);
  if (!isUserCode(caller)) return;
  const Bypass bypass;
  const View* held = expose(value);
  const ElementType read = typeAtCall(reinterpret_cast<uintptr_t>(caller), typeInWrapper, typeInWrapper);
  if (held != nullptr) noteTaker(held->data, caller);
  if (held == nullptr || read.kind == Scalar::Object || read.size == 1 || areCompatible(read, held->type)) return;
  report({kind::kDtypeMismatch,
          spell(*held) + " is read as " + spell(read),
          "ask for the type that GetElementType() names, then convert",
          {{"used", captureStack()}}});
}

Status getMutableData(void* value, void** data) {
  beforeRead(value, TENSORSAN_CALLER);
  return call(kGetTensorMutableData, value, data);
}

Status getData(const void* value, const void** data) {
  beforeRead(value, TENSORSAN_CALLER);
  return call(kGetTensorData, value, data);
}

void releaseValue(void* value) {
  ++generation;
  call(kReleaseValue, value);
}

Status tensorAt(void* value, const int64_t* location, size_t rank, void** element) {
  checkUse(value);
  return call(kTensorAt, value, location, rank, element);
}

void checkAll(const void* const* values, size_t count) {
  for (size_t i = 0; values != nullptr && i < count; ++i) checkUse(values[i]);
}

Status run(void* session, const void* options, const char* const* inputNames, const void* const* inputs,
           size_t inputCount, const char* const* outputNames, size_t outputCount, void** outputs) {
  checkAll(inputs, inputCount);
  checkAll(outputs, outputCount);
  const dump::Call dumped = dumpInputs(session, {inputNames, inputs, inputCount});
  Status status = call(kRun, session, options, inputNames, inputs, inputCount, outputNames, outputCount, outputs);
  ++generation;
  if (status == nullptr) dumpOutputs(dumped, {outputNames, outputs, outputCount});
  return status;
}

Status runAsync(void* session, const void* options, const char* const* inputNames, const void* const* inputs,
                size_t inputCount, const char* const* outputNames, size_t outputCount, void** outputs, void* callback,
                void* context) {
  checkAll(inputs, inputCount);
  checkAll(outputs, outputCount);
  return call(kRunAsync, session, options, inputNames, inputs, inputCount, outputNames, outputCount, outputs, callback,
              context);
}

/// A release 1.N has version N of the table. A later series is asked for the newest version that the hooks know.
unsigned long versionOfTable(const ApiBase& base) {
  const char* release = base.getVersionString();
  return std::string_view(release).starts_with("1.") ? std::strtoul(release + 2, nullptr, 10)
                                                     : kGetTensorData.sinceVersion;
}

/// Whether the program links the library or opens it itself, it gets this one table. The handle is never closed.
void attach(const char* path) {
  void* library = dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
  const auto getBase =
      library != nullptr ? reinterpret_cast<const ApiBase* (*)()>(dlsym(library, "OrtGetApiBase")) : nullptr;
  if (getBase == nullptr) return failToAttach(kName, dlerror());
  if (table != nullptr) return failToAttach(kName, std::string("a second copy is loaded from ") + path);
  const ApiBase& base = *getBase();
  tableVersion = versionOfTable(base);
  table = base.getApi(tableVersion);
  if (table == nullptr || table != base.getApi(1))
    return failToAttach(kName, std::string("release ") + base.getVersionString() + " has another table of functions");
  patch(kCreateTensorWithData, createTensor);
  patch(kGetTensorMutableData, getMutableData);
  patch(kGetTensorData, getData);
  patch(kReleaseValue, releaseValue);
  patch(kTensorAt, tensorAt);
  patch(kRun, run);
  patch(kRunAsync, runAsync);
  patchBindings();
}

TENSORSAN_LIBRARY kLibrary{.name = kName,
                           .files = "libonnxruntime",
                           .mainFile = "libonnxruntime.so libonnxruntime-",
                           .marker = "model_loading_uri",
                           .attach = attach,
                           .findOwners = findOwners};

}  // namespace

void patch(Entry entry, void* replacement) {
  if (isAvailable(entry) && !patchTable(&table[entry.index], replacement, replaced[entry.index]))
    failToAttach(kName, "its table of functions cannot be made writable");
}

void forgetExposedValues() { ++generation; }

ElementType elementType(int onnxType) {
  using enum Scalar;
  static constexpr ElementType kTypes[] = {
      {},        {Float, 4}, {Unsigned, 1}, {Signed, 1},   {Unsigned, 2}, {Signed, 2}, {Signed, 4}, {Signed, 8}, {},
      {Bool, 1}, {Float, 2}, {Float, 8},    {Unsigned, 4}, {Unsigned, 8}, {},          {},          {BFloat, 2}};
  return static_cast<size_t>(onnxType) < std::size(kTypes) ? kTypes[onnxType] : ElementType{};
}

bool succeeded(void* status) {
  if (status != nullptr) call(kReleaseStatus, status);
  return status == nullptr;
}

bool isHostMemory(const void* memoryInfo) {
  const char* name = nullptr;
  constexpr std::string_view kHostNames[] = {"Cpu", "CudaPinned", "HipPinned", "CannPinned"};
  return succeeded(call(kMemoryInfoGetName, memoryInfo, &name)) && std::ranges::count(kHostNames, name) != 0;
}

bool isAvailable(Entry entry) { return entry.sinceVersion <= tableVersion; }

const char* readValue(const void* value, View& view) {
  int isTensor = 0;
  void* info = nullptr;
  if (value == nullptr || !succeeded(call(kIsTensor, value, &isTensor)) || isTensor == 0 ||
      !succeeded(call(kGetTensorTypeAndShape, value, &info))) {
    return "it is not a tensor";
  }
  int type = 0;
  size_t rank = 0;
  const bool hasShape = succeeded(call(kGetTensorElementType, info, &type)) &&
                        succeeded(call(kGetDimensionsCount, info, &rank)) && rank <= View::kMaxRank &&
                        succeeded(call(kGetDimensions, info, view.sizes, rank));
  call(kReleaseTensorTypeAndShapeInfo, info);
  if (!hasShape) return "it has too many dimensions";
  view.rank = static_cast<int>(rank);
  view.type = elementType(type);
  packStrides(view);

  const void* memory = nullptr;
  if (!isAvailable(kGetTensorMemoryInfo)) return "this ONNX Runtime is older than 1.10";
  if (!succeeded(call(kGetTensorMemoryInfo, value, &memory)) || !isHostMemory(memory))
    return "it is in a device's memory";
  return succeeded(call(kGetTensorMutableData, value, &view.data)) ? nullptr : "it has no plain elements";
}

void* original(Entry entry) {
  void* function = replaced[entry.index];
  return function != nullptr ? function : table[entry.index];
}

}  // namespace tensorsan::onnxruntime
