// LibTorch's borrows, allocations and operators.
#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "runtime/core/hook.h"
#include "runtime/core/libraries.h"
#include "runtime/core/release.h"
#include "runtime/core/state.h"
#include "runtime/process/signal_hooks.h"
#include "runtime/torch/attach.h"
#include "runtime/torch/shape_hooks.h"

namespace tensorsan::torch {
namespace {

/// Set by the --cxxflags headers just before a borrow.
constinit thread_local const void* typedPointer = nullptr;
constinit thread_local ElementType typeOfPointer;

void runDeleter(void* data, const void* borrowed, void (*deleter)(void*), void* context) {
  const DeleterScope scope(data, static_cast<const Stack*>(borrowed));
  deleter(context);
}

/// The type of the pointer, if the headers saw it.
ElementType beforeBorrow(const Adapter& adapter, void* maker) {
  const MakerFacts facts = adapter.readMaker(maker);
  checkShape(facts.sizes);
  checkShape(facts.strides);
  if (facts.hasDeleter) {
    const Bypass bypass;
    adapter.wrapDeleter(maker, runDeleter, captureStack());
  }
  installFaultHandler();
  return std::exchange(typedPointer, nullptr) == facts.data && facts.data != nullptr ? typeOfPointer : ElementType{};
}

[[gnu::noinline]] void afterBorrow(const void* tensor, ElementType pointer, const void* caller) {
  const auto facts = readTensor(tensor);
  if (!facts) return;
  if (!blockAt(reinterpret_cast<uintptr_t>(facts->storage))) {
    return failOnce("the executable has an allocator built in, which hides every free; link it as a shared library");
  }
  const Hidden itself(tensor);
  borrow({.view = facts->view,
          .handle = facts->storage,
          .slot = facts->slot,
          .pointer = pointer,
          .byUser = isUserCode(caller)});
}

void collectSample(const void* tensor, void* samples) {
  if (const auto facts = readTensor(tensor))
    static_cast<std::vector<Sample>*>(samples)->push_back({facts->storage, facts->view.data});
}

bool shouldCheckSamples() { return hasRefilledBorrows() && !Bypass::active() && adapter() != nullptr; }

}  // namespace

TENSORSAN_HOOK(Returned, onMakeTensor, TENSORSAN_MAKE_TENSOR, void* maker) {
  noteCall(Hook::Borrow);
  const Adapter* attached = Bypass::active() ? nullptr : adapter();
  const ElementType pointer = attached != nullptr ? beforeBorrow(*attached, maker) : ElementType{};
  Returned tensor = real::onMakeTensor(maker);
  if (attached != nullptr) afterBorrow(tensor.firstWord, pointer, TENSORSAN_CALLER);
  return tensor;
}

TENSORSAN_HOOK(void*, onAllocate, "_ZN3c109alloc_cpuEm", size_t bytes) {
  noteCall(Hook::Allocation);
  void* storage = real::onAllocate(bytes);
  noteStorage(storage);
  return storage;
}

/// The dispatcher asks this before each operator. Unlike a RecordFunction callback, it costs nothing when idle.
TENSORSAN_HOOK(Returned, onOperator, "_ZN2at27getStepCallbacksUnlessEmptyENS_11RecordScopeE", uint8_t scope) {
  noteCall(Hook::Operator);
  sweepScopes();
  return real::onOperator(scope);
}

TENSORSAN_HOOK(Returned, onStack, "_ZN2at4_ops5stack4callEN3c108ArrayRefINS_6TensorEEEl", const void* const* tensors,
               size_t count, int64_t dimension) {
  if (shouldCheckSamples()) {
    std::vector<Sample> samples;
    for (size_t i = 0; i < count; ++i) collectSample(tensors[i], &samples);
    checkSamples(samples);
  }
  return real::onStack(tensors, count, dimension);
}

TENSORSAN_HOOK(Returned, onCat, "_ZN2at4_ops3cat4callERKN3c108IListRefINS_6TensorEEEl", const void* tensors,
               int64_t dimension) {
  if (shouldCheckSamples() && isUserCode(TENSORSAN_CALLER)) {
    std::vector<Sample> samples;
    adapter()->visitList(tensors, collectSample, &samples);
    checkSamples(samples);
  }
  return real::onCat(tensors, dimension);
}

/// The difference of one frame and the next.
TENSORSAN_HOOK(Returned, onSubtract, "_ZN2at4_ops10sub_Tensor4callERKNS_6TensorES4_RKN3c106ScalarE",
               const void* const* left, const void* const* right, const void* factor) {
  if (shouldCheckSamples() && isUserCode(TENSORSAN_CALLER)) {
    const auto a = readTensor(*left), b = readTensor(*right);
    if (a && b && std::ranges::equal(a->view.strides, b->view.strides)) {
      checkSamples(std::array{Sample{a->storage, a->view.data}, Sample{b->storage, b->view.data}});
    }
  }
  return real::onSubtract(left, right, factor);
}

}  // namespace tensorsan::torch

extern "C" TENSORSAN_EXPORT void tensorsan_set_pointer_type(const void* pointer, int kind, unsigned size) {
  tensorsan::torch::typedPointer = pointer;
  tensorsan::torch::typeOfPointer = {static_cast<tensorsan::Scalar>(kind), size};
}
