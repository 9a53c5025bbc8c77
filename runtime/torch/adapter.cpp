// Compiled by tensorsan against the user's LibTorch, as C++17 or later and with -fno-access-control.
#include "runtime/torch/adapter.h"

#include <ATen/core/IListRef.h>
#include <ATen/core/ivalue.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/from_blob.h>
#include <c10/core/impl/LocalDispatchKeySet.h>

#include <cstdio>
#include <cstdlib>

#include "runtime/dump/torch_reader.h"

// NOLINTNEXTLINE(bugprone-reserved-identifier): the virtual table of c10::TensorImpl
extern "C" const void* const _ZTVN3c1010TensorImplE[];

namespace tensorsan::torch {
namespace {

Scalar scalarOf(c10::ScalarType type) {
  if (type == c10::kBool) return Scalar::Bool;
  if (type == c10::kBFloat16) return Scalar::BFloat;
  if (type == c10::kHalf || type == c10::kFloat || type == c10::kDouble) return Scalar::Float;
  if (type == c10::kChar || type == c10::kShort || type == c10::kInt || type == c10::kLong) return Scalar::Signed;
  return c10::isIntegralType(type, false) ? Scalar::Unsigned : Scalar::Unknown;
}

MakerFacts readMaker(const void* tensorMaker) {
  const auto& maker = *static_cast<const at::TensorMaker*>(tensorMaker);
  const auto first = [](c10::IntArrayRef list) { return list.empty() ? nullptr : list.data(); };
  return {maker.data_, first(maker.sizes_), maker.strides_.has_value() ? first(*maker.strides_) : nullptr,
          static_cast<bool>(maker.deleter_)};
}

struct WatchedDeleter {
  std::function<void(void*)> inner;
  DeleterRunner runner;
  const void* token;

  void operator()(void* data) const {
    auto call = [&] { inner(data); };
    runner(data, token, [](void* context) { (*static_cast<decltype(call)*>(context))(); }, &call);
  }

  // A program's own operators must not count this object.
  static void* operator new(size_t size) {
    void* block = std::malloc(size);
    return block != nullptr ? block : throw std::bad_alloc();
  }
  static void operator delete(void* block) { std::free(block); }
};

void wrapDeleter(void* tensorMaker, DeleterRunner runner, const void* token) {
  auto& deleter = static_cast<at::TensorMaker*>(tensorMaker)->deleter_;
  deleter = WatchedDeleter{std::move(deleter), runner, token};
}

const void* storageOf(const void* object) {
  constexpr int kFirstVirtualFunction = 2;
  if (*static_cast<const void* const* const*>(object) != &_ZTVN3c1010TensorImplE[kFirstVirtualFunction]) return nullptr;
  return static_cast<const c10::TensorImpl*>(object)->storage_.unsafeGetStorageImpl();
}

uintptr_t dataOf(const void* storage) {
  return reinterpret_cast<uintptr_t>(static_cast<const c10::StorageImpl*>(storage)->data_ptr_.get());
}

bool readTensor(const void* object, TensorFacts& facts) {
  // Fields rather than accessors: those may throw, or call into Python.
  const auto& tensor = *static_cast<const c10::TensorImpl*>(object);
  c10::StorageImpl* storage = tensor.storage_.unsafeGetStorageImpl();
  if (storage == nullptr || !storage->data_ptr_.device().is_cpu() || !tensor.key_set_.has(c10::DispatchKey::CPU) ||
      tensor.has_symbolic_sizes_strides_ || !tensor.data_type_.isScalarType()) {
    return false;
  }
  facts.storage = storage;
  facts.slot = &storage->data_ptr_.ptr_.data_;

  const c10::ScalarType type = c10::typeMetaToScalarType(tensor.data_type_);
  const auto itemSize = static_cast<int64_t>(tensor.data_type_.itemsize());
  const bool isComplex = c10::isComplexType(type);
  View& view = facts.view = View();
  view.data = reinterpret_cast<uintptr_t>(*facts.slot) + tensor.storage_offset_ * itemSize;
  view.type = {scalarOf(isComplex ? c10::toRealValueType(type) : type),
               static_cast<uint32_t>(isComplex ? itemSize / 2 : itemSize)};
  const auto& shape = tensor.sizes_and_strides_;
  for (size_t i = 0; i < shape.size(); ++i) {
    if (!view.addDimension(shape.sizes_data()[i], shape.strides_data()[i] * itemSize)) return false;
  }
  return !isComplex || view.addDimension(2, view.type.size);
}

void visitList(const void* list, void (*visit)(const void*, void*), void* context) {
  for (const at::Tensor& tensor : *static_cast<const at::ITensorListRef*>(list)) {
    visit(tensor.unsafeGetTensorImpl(), context);
  }
}

void spellType(const void* value, char* text, size_t capacity) {
  const auto& held = *static_cast<const c10::IValue*>(value);
  std::string type;
  try {
    type = held.type()->annotation_str();
  } catch (const c10::Error&) {
    type = held.tagKind();
  }
  std::snprintf(text, capacity, "%s", type.c_str());
}

void exercise() {
  // A Python program may have a mode active that would see the operator.
  const c10::impl::ExcludeDispatchKeyGuard hidden(c10::python_ks);
  const at::Tensor owner = at::empty({1}, at::kFloat);
  at::from_blob(owner.data_ptr<float>(), {1}, at::kFloat);
}

}  // namespace

extern "C" [[gnu::visibility("default")]] const Adapter tensorsan_torch_adapter = {sizeof(c10::TensorImpl),
                                                                                   readMaker,
                                                                                   wrapDeleter,
                                                                                   storageOf,
                                                                                   dataOf,
                                                                                   readTensor,
                                                                                   visitList,
                                                                                   spellType,
                                                                                   exercise,
                                                                                   dumpInputs,
                                                                                   dumpResult};

}  // namespace tensorsan::torch
