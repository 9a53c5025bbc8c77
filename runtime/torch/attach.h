// Loads the adapter for the LibTorch in this process, and reads tensors through it.
#pragma once

#include <optional>
#include <string_view>

#include "runtime/core/block_table.h"
#include "runtime/torch/adapter.h"

/// Every from_blob and for_blob ends in at::TensorMaker::make_tensor().
#define TENSORSAN_MAKE_TENSOR "_ZN2at11TensorMaker11make_tensorEv"

namespace tensorsan::torch {

/// Each of these hooks notes its call, so that a LibTorch which bypasses one can be refused.
enum class Hook { Borrow, Allocation, Operator, Pointer };
inline constinit thread_local unsigned calledHooks = 0;
inline void noteCall(Hook hook) { calledHooks |= 1U << static_cast<int>(hook); }

/// Whether one of the hooks on const_data_ptr<T>() has the name that this LibTorch uses, if it has that function.
bool knowsConstDataPointer();

/// Says that LibTorch cannot be watched, unless that has been said.
void failOnce(std::string_view reason);

/// LibTorch has allocated this block for a tensor's elements.
void noteStorage(const void* storage);

/// Builds it if need be. Null after a failure, which has then been said and fails the run.
const Adapter* adapter();

/// For a TensorImpl that the caller holds. Nothing unless it is a strided tensor in host memory.
std::optional<TensorFacts> readTensor(const void* tensor);

/// For an `object` that may be anything by now. Nothing unless it is a tensor that starts at `address`, in `memory`.
std::optional<TensorFacts> readTensorAt(uintptr_t object, uintptr_t address, const Block& memory);

/// Keeps a tensor from counting as an earlier view of its own memory.
class Hidden {
 public:
  explicit Hidden(const void* tensor) { tensor_ = tensor; }
  ~Hidden() { tensor_ = nullptr; }
  Hidden(const Hidden&) = delete;
  Hidden& operator=(const Hidden&) = delete;

  static bool is(uintptr_t object) { return object == reinterpret_cast<uintptr_t>(tensor_); }

 private:
  static inline constinit thread_local const void* tensor_ = nullptr;
};

}  // namespace tensorsan::torch
