// OpenVINO's tensors over external memory, its preprocessing and its inferences. The adapter does the work.
#include <dlfcn.h>

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>
#include <utility>

#include "runtime/core/asan.h"
#include "runtime/core/borrows.h"
#include "runtime/core/helper.h"
#include "runtime/core/hook.h"
#include "runtime/core/large_stack.h"
#include "runtime/core/libraries.h"
#include "runtime/core/session.h"
#include "runtime/core/state.h"
#include "runtime/openvino/adapter.h"
#include "runtime/openvino/symbols.h"
#include "runtime/process/sanitizer_hooks.h"

namespace tensorsan::openvino {
namespace {

constexpr const char* kName = "OpenVINO";

constinit std::atomic<Adapter*> loaded = nullptr;
constinit std::atomic<bool> hasFailed = false;

/// Otherwise TBB, which OpenVINO runs on, opens its plugins with RTLD_DEEPBIND, and AddressSanitizer aborts.
[[gnu::constructor]] void prepareTbb() {
  if (underAsan()) setenv("TBB_ENABLE_SANITIZERS", "1", /*replace=*/0);
}

void borrowFor(const View& view, const void* handle, bool byUser) {
  borrow({.view = view, .handle = handle, .byUser = byUser});
}

/// Returns what went wrong, if anything. Threads may do this at once; the first to finish wins.
std::string load() {
  const std::string path = runtimeFolder() + kAdapterFile;
  void* module = dlopen(path.c_str(), RTLD_NOW);
  if (module == nullptr) return dlerror();
  auto* make = reinterpret_cast<AdapterFactory*>(dlsym(module, kFactorySymbol));
  Adapter* made = make({findHidden, borrowFor, checkUse, dump::isEnabled() ? &dump::kSink : nullptr});
  if (made->problem() != nullptr) return made->problem();
  Adapter* none = nullptr;
  loaded.compare_exchange_strong(none, made);
  return "";
}

/// OpenVINO's C interface and GenAI call it on the program's behalf. Its core, plugins and frontends do not.
bool isOwnCall(const void* caller) {
  const char* path = moduleAround(caller).path;
  std::string_view name = path != nullptr ? path : "";
  name.remove_prefix(name.rfind('/') + 1);
  return name.starts_with("libtensorsan") || (name.starts_with("libopenvino") && !name.starts_with("libopenvino_c.") &&
                                              !name.starts_with("libopenvino_genai"));
}

/// Null if the call is not one to watch.
Adapter* adapterFor(const void* caller) {
  if (Bypass::active() || isOwnCall(caller)) return nullptr;
  if (loaded == nullptr && !hasFailed) {
    const Bypass bypass;
    joinSanitizers();
    markWatched();
    std::string problem;
    onLargeStack([&] { problem = load(); });
    if (loaded == nullptr && !hasFailed.exchange(true)) failToAttach(kName, problem);
  }
  return loaded;
}

void proveHooks(const char* path);

TENSORSAN_LIBRARY kLibrary{.name = kName,
                           .files = "libopenvino",
                           .mainFile = "libopenvino.so",
                           .marker = "N2ov8CoreImplE",
                           .attach = proveHooks};

}  // namespace

#define TENSORSAN_TENSOR_HOOK(name, parameters, byUser)                                                         \
  TENSORSAN_HOOK(void, name, "_ZN2ov6TensorC1E" parameters, void* tensor, void* a, void* b, void* c, void* d) { \
    real::name(tensor, a, b, c, d);                                                                             \
    if (Adapter* adapter = adapterFor(TENSORSAN_CALLER)) adapter->tensorBorrowed(tensor, byUser);               \
  }
// Each takes three or four pointers in registers, so one signature passes on all of them.
TENSORSAN_TENSOR_HOOK(onTensor, "RKNS_7element4TypeERKNS_5ShapeEPvRKNS_7StridesE", true)
TENSORSAN_TENSOR_HOOK(onConstTensor, "RKNS_7element4TypeERKNS_5ShapeEPKvRKNS_7StridesE", true)
TENSORSAN_TENSOR_HOOK(onPortTensor, "RKNS_6OutputIKNS_4NodeEEEPvRKNS_7StridesE", true)
TENSORSAN_TENSOR_HOOK(onConstPortTensor, "RKNS_6OutputIKNS_4NodeEEEPKvRKNS_7StridesE", true)
TENSORSAN_TENSOR_HOOK(onRegionTensor, "RKS0_RKNS_10CoordinateES5_", false)

TENSORSAN_HOOK(void, onPreprocessor, OV_MAKE_PREPROCESSOR, void* preprocessor, const void* model) {
  real::onPreprocessor(preprocessor, model);
  if (Adapter* adapter = adapterFor(TENSORSAN_CALLER)) adapter->preprocessorMade(preprocessor, model);
}

TENSORSAN_HOOK(Returned, onBuild, "_ZN" OV_PREPROCESSOR "5buildEv", void* preprocessor) {
  struct Build {
    Adapter* adapter;
    void* state;
    const void* model = nullptr;
    ~Build() {
      if (adapter != nullptr) adapter->afterBuild(state, model);
    }
  };
  Adapter* adapter = adapterFor(TENSORSAN_CALLER);
  Build build{adapter, adapter != nullptr ? adapter->beforeBuild(preprocessor) : nullptr};
  Returned model = real::onBuild(preprocessor);
  build.model = &model;
  return model;
}

#define TENSORSAN_COMPILE_HOOK(name, symbol)                                                       \
  TENSORSAN_HOOK(Returned, name, symbol, void* core, const void* model, void* a, void* b) {        \
    Returned compiled = real::name(core, model, a, b);                                             \
    if (Adapter* adapter = adapterFor(TENSORSAN_CALLER)) adapter->modelCompiled(model, &compiled); \
    return compiled;                                                                               \
  }
TENSORSAN_COMPILE_HOOK(onCompile, OV_COMPILE_MODEL "RKSt3mapI" OV_STRING "NS_3AnyESt4lessISD_ESaISt4pairIKSD_SE_EEE")
TENSORSAN_COMPILE_HOOK(onCompileForDevice, OV_COMPILE_FOR_DEVICE)
TENSORSAN_COMPILE_HOOK(onCompileForContext, OV_COMPILE_MODEL "RKNS_13RemoteContextERKSt3mapI" OV_STRING
                                                             "NS_3AnyESt4lessISG_ESaISt4pairIKSG_SH_EEE")

TENSORSAN_HOOK(Returned, onCreateRequest, OV_CREATE_REQUEST, void* compiled) {
  Returned request = real::onCreateRequest(compiled);
  if (Adapter* adapter = adapterFor(TENSORSAN_CALLER)) adapter->requestMade(compiled, &request);
  return request;
}

TENSORSAN_HOOK(void, onSetCallback, OV_REQUEST "12set_callbackESt8functionIFvNSt15__exception_ptr13exception_ptrEEE",
               void* request, void* function) {
  if (Adapter* adapter = adapterFor(TENSORSAN_CALLER)) adapter->wrapCallback(request, function);
  real::onSetCallback(request, function);
}

TENSORSAN_HOOK(void, onInfer, OV_REQUEST "5inferEv", void* request) {
  Adapter* adapter = adapterFor(TENSORSAN_CALLER);
  if (adapter != nullptr) adapter->beforeInference(request);
  real::onInfer(request);
  if (adapter != nullptr) adapter->afterInference(request);
}

TENSORSAN_HOOK(void, onStartAsync, OV_REQUEST "11start_asyncEv", void* request) {
  if (Adapter* adapter = adapterFor(TENSORSAN_CALLER)) adapter->beforeInference(request);
  real::onStartAsync(request);
}

TENSORSAN_HOOK(void, onWait, OV_REQUEST "4waitEv", void* request) {
  real::onWait(request);
  if (Adapter* adapter = adapterFor(TENSORSAN_CALLER)) adapter->afterWait(request);
}

TENSORSAN_HOOK(bool, onWaitFor, OV_REQUEST "8wait_forENSt6chrono8durationIlSt5ratioILl1ELl1000EEEE", void* request,
               int64_t milliseconds) {
  if (!real::onWaitFor(request, milliseconds)) return false;
  if (Adapter* adapter = adapterFor(TENSORSAN_CALLER)) adapter->afterWait(request);
  return true;
}

namespace {

/// Only the program's own calls matter, and those reach each hook whose name the library has.
void proveHooks(const char* /*path*/) {
  const auto prove = [](auto&... reals) {
    for (const auto& [symbol, isDefined] : {std::pair(reals.symbol(), reals.find() != nullptr)...}) {
      if (!isDefined || !isHooked(symbol)) return symbol;
    }
    return static_cast<const char*>(nullptr);
  };
  const char* silent = prove(real::onTensor, real::onCreateRequest, real::onInfer, real::onStartAsync, real::onWait);
  if (silent == nullptr || hasFailed.exchange(true)) return;
  // If the adapter cannot run on this release at all, it has the better reason.
  const std::string problem = load();
  failToAttach(kName, !problem.empty() ? problem : std::string("the hook on ") + silent + " cannot fire");
}

}  // namespace
}  // namespace tensorsan::openvino
