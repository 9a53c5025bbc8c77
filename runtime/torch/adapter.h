// The few questions that need LibTorch's headers. adapter.cpp answers them, and is built for each LibTorch on first
// use.
#pragma once

#include "runtime/core/view.h"
#include "runtime/dump/call.h"

namespace tensorsan::torch {

struct TensorFacts {
  View view;
  const void* storage = nullptr;  ///< The StorageImpl.
  void** slot = nullptr;          ///< Its pointer to the elements.
};

struct MakerFacts {
  const void* data = nullptr;
  const void* sizes = nullptr;  ///< Null when empty, like the strides.
  const void* strides = nullptr;
  bool hasDeleter = false;
};

/// Calls `deleter(context)`, which frees `data`. `token` is what wrapDeleter() was given.
using DeleterRunner = void (*)(void* data, const void* token, void (*deleter)(void*), void* context);

/// No standard library type crosses here: LibTorch may be built for another string ABI.
struct Adapter {
  size_t sizeOfTensor;  ///< Of a TensorImpl, as the headers have it.

  MakerFacts (*readMaker)(const void* tensorMaker);
  void (*wrapDeleter)(void* tensorMaker, DeleterRunner runner, const void* token);
  /// The StorageImpl, if `object` is a plain TensorImpl. Follows no pointer.
  const void* (*storageOf)(const void* object);
  uintptr_t (*dataOf)(const void* storage);
  /// For an object that has a storageOf(). False unless it is a strided tensor in host memory.
  bool (*readTensor)(const void* object, TensorFacts& facts);
  /// Calls `visit` with each TensorImpl of an ITensorListRef.
  void (*visitList)(const void* list, void (*visit)(const void* tensor, void* context), void* context);
  /// Writes an IValue's type, such as "Tuple[Tensor, Tensor]".
  void (*spellType)(const void* value, char* text, size_t capacity);
  /// Makes a tensor of each kind, takes a pointer and runs an operator.
  void (*exercise)();
  /// For a torch::jit::Method, its vector of arguments and its map of keyword arguments, which may be null.
  dump::Call (*dumpInputs)(const Adapter& self, const dump::Sink& sink, const void* method, const void* stack,
                           const void* keywords);
  void (*dumpResult)(const Adapter& self, const dump::Sink& sink, dump::Call call, const void* value);
};

inline constexpr const char* kAdapterSymbol = "tensorsan_torch_adapter";

}  // namespace tensorsan::torch
