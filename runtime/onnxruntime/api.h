// Places in ONNX Runtime's table of functions. The table only grows, so these hold in every version that has them.
#pragma once

#include <cstdint>

#include "runtime/core/view.h"

namespace tensorsan::onnxruntime {

struct Entry {
  int index;
  uint32_t sinceVersion = 1;
};

inline constexpr Entry kRun{9}, kCreateTensorWithData{49}, kIsTensor{50}, kGetTensorMutableData{51},
    kGetTensorElementType{60}, kGetDimensionsCount{61}, kGetDimensions{62}, kGetTensorTypeAndShape{65},
    kMemoryInfoGetName{71}, kReleaseStatus{93}, kReleaseValue{96}, kReleaseTensorTypeAndShapeInfo{99},
    kRunWithBinding{133, 4}, kReleaseIoBinding{135, 4}, kBindInput{136, 4}, kBindOutput{137, 4},
    kBindOutputToDevice{138, 4}, kClearBoundInputs{141, 4}, kClearBoundOutputs{142, 4}, kTensorAt{143, 4},
    kGetTensorMemoryInfo{194, 10}, kRunAsync{260, 16}, kGetTensorData{378, 23};

using Status = void*;  ///< Null for success.

struct ApiBase {
  void** (*getApi)(uint32_t version);
  const char* (*getVersionString)();
};

bool isAvailable(Entry entry);

/// The library's own function, once the library is loaded.
void* original(Entry entry);

void patch(Entry entry, void* replacement);
template <typename... Parameters, typename Result>
void patch(Entry entry, Result (*replacement)(Parameters...)) {
  patch(entry, reinterpret_cast<void*>(replacement));
}

void patchBindings();

/// A run may end a value's life or change its memory, so no description of one is trusted across it.
void forgetExposedValues();

/// Calls it. Every argument is a pointer or a 64-bit number, or has its exact type.
template <typename... Arguments>
void* call(Entry entry, Arguments... arguments) {
  return reinterpret_cast<void* (*)(Arguments...)>(original(entry))(arguments...);
}

/// Releases a failure's status.
bool succeeded(void* status);
bool isHostMemory(const void* memoryInfo);
ElementType elementType(int onnxType);

/// Describes a tensor in host memory and returns null, or says why it cannot.
const char* readValue(const void* value, View& view);

}  // namespace tensorsan::onnxruntime
