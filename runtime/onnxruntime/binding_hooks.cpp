// An IoBinding keeps its own copy of each bound value, and so goes on borrowing after the Ort::Value has ended.
#include <map>
#include <set>
#include <string>

#include "runtime/core/borrows.h"
#include "runtime/core/libraries.h"
#include "runtime/core/state.h"
#include "runtime/onnxruntime/api.h"

namespace tensorsan::onnxruntime {
namespace {

enum class Side { Input, Output };

/// The address of each name is the handle of what is bound to it.
struct Bindings {
  std::pmr::map<std::pair<const void*, Side>, std::pmr::set<std::pmr::string, std::less<>>> names{statePool()};
};

/// `value` may be null.
Status bind(Status status, const void* binding, Side side, const char* name, const void* value) {
  if (status != nullptr) return status;
  const StateLock lock;
  shareBorrow(value, &*records<Bindings>().names[{binding, side}].emplace(name).first);
  return status;
}

void clear(const void* binding, Side side) {
  const StateLock lock;
  const auto node = records<Bindings>().names.extract({binding, side});
  if (node.empty()) return;
  for (const auto& name : node.mapped()) endBorrow(&name);
}

/// An input is copied as it is bound if the session computes on a device, and its buffer is then free to go.
bool mayCopyToDevice() {
  return findLoadedFile(
             "libonnxruntime_providers_cuda libonnxruntime_providers_tensorrt libonnxruntime_providers_nv "
             "libonnxruntime_providers_rocm libonnxruntime_providers_migraphx libonnxruntime_providers_cann") !=
         nullptr;
}

Status bindInput(void* binding, const char* name, const void* value) {
  const bool isStillToCheck = !checkUse(value) && !mayCopyToDevice();
  return bind(call(kBindInput, binding, name, value), binding, Side::Input, name, isStillToCheck ? value : nullptr);
}

Status bindOutput(void* binding, const char* name, const void* value) {
  return bind(call(kBindOutput, binding, name, value), binding, Side::Output, name, value);
}

Status bindOutputToDevice(void* binding, const char* name, const void* memoryInfo) {
  return bind(call(kBindOutputToDevice, binding, name, memoryInfo), binding, Side::Output, name, nullptr);
}

void clearInputs(void* binding) {
  clear(binding, Side::Input);
  call(kClearBoundInputs, binding);
}

void clearOutputs(void* binding) {
  clear(binding, Side::Output);
  call(kClearBoundOutputs, binding);
}

void releaseBinding(void* binding) {
  for (const Side side : {Side::Input, Side::Output}) clear(binding, side);
  call(kReleaseIoBinding, binding);
}

Status runWithBinding(void* session, const void* options, const void* binding) {
  for (const Side side : {Side::Input, Side::Output}) {
    const auto* bound = [&] {
      const StateLock lock;
      return &records<Bindings>().names[{binding, side}];
    }();
    for (const auto& name : *bound) checkUse(&name);
  }
  Status status = call(kRunWithBinding, session, options, binding);
  forgetExposedValues();
  return status;
}

}  // namespace

void patchBindings() {
  patch(kBindInput, bindInput);
  patch(kBindOutput, bindOutput);
  patch(kBindOutputToDevice, bindOutputToDevice);
  patch(kClearBoundInputs, clearInputs);
  patch(kClearBoundOutputs, clearOutputs);
  patch(kReleaseIoBinding, releaseBinding);
  patch(kRunWithBinding, runWithBinding);
}

}  // namespace tensorsan::onnxruntime
