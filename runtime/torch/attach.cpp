#include "runtime/torch/attach.h"

#include <dlfcn.h>

#include <algorithm>
#include <atomic>

#include "runtime/core/helper.h"
#include "runtime/core/hook.h"
#include "runtime/core/large_stack.h"
#include "runtime/core/libraries.h"
#include "runtime/core/memory_facts.h"
#include "runtime/core/recent_frees.h"
#include "runtime/core/session.h"
#include "runtime/core/state.h"
#include "runtime/process/sanitizer_hooks.h"

namespace tensorsan::torch {
namespace {

constexpr const char* kName = "LibTorch";
constinit std::atomic<const Adapter*> loaded = nullptr;
constinit std::atomic<bool> hasFailed = false, hasAllocated = false;

std::string findSilentHook(const Adapter& adapter) {
  calledHooks = 0;
  adapter.exercise();
  constexpr const char* kNames[] = {"from_blob", "its allocator", "its operators", "data_ptr"};
  for (size_t hook = 0; hook < std::size(kNames); ++hook) {
    if ((calledHooks & (1U << hook)) == 0) return kNames[hook];
  }
  return knowsConstDataPointer() ? "" : "const_data_ptr";
}

/// Threads may do this at once, and get the same answer. A lock here could deadlock with the loader's.
std::string load() {
  const Module library = moduleAround(findHidden(TENSORSAN_MAKE_TENSOR));
  if (library.path == nullptr) return "it is linked statically, or is older than 1.13";
  const HelperResult built = runHelper({kBuildAdapterCommand, library.path});
  if (!built.succeeded) return built.output;
  void* module = dlopen(built.output.c_str(), RTLD_NOW);
  if (module == nullptr) return dlerror();
  const auto* opened = static_cast<const Adapter*>(dlsym(module, kAdapterSymbol));
  if (const std::string hook = findSilentHook(*opened); !hook.empty())
    return "the hook on " + hook + " does not fire; a library that is linked with -Bsymbolic bypasses it";
  loaded = opened;
  return "";
}

/// `data_ptr()` is inline, so no hook sees which tensor a pointer came from. It is nearly always one that this thread
/// made lately.
void findOwners(uintptr_t address, const Block* block, Owners& owners) {
  if (block == nullptr || !block->isStorage || !hasAllocated || adapter() == nullptr) return;
  const auto recent = recentObjects();
  for (auto object = recent.begin(); object != recent.end(); ++object) {
    if (Hidden::is(*object)) continue;
    const auto tensor = readTensorAt(*object, address, *block);
    if (tensor && std::find(recent.begin(), object, *object) == object) {
      owners.add({.view = tensor->view});
    }
  }
}

/// A program may use libc10 alone, which has no tensors to wrap.
void proveHooks() {
  if (findLoadedFile("libtorch_cpu") != nullptr) adapter();
}

TENSORSAN_LIBRARY kLibrary{.name = kName,
                           .files =
                               "libtorch. libtorch_cpu libtorch_cuda libtorch_hip libtorch_xpu libtorch_python "
                               "libtorch_global libc10. libc10_ libshm. libdnnl libXNNPACK libfbgemm libsleef",
                           .mainFile = "libc10.so",
                           .marker = "N3c1019UndefinedTensorImplE",
                           .proveHooks = proveHooks,
                           .findOwners = findOwners};

}  // namespace

void failOnce(std::string_view reason) {
  if (!hasFailed.exchange(true)) failToAttach(kName, reason);
}

void noteStorage(const void* storage) {
  mark(reinterpret_cast<uintptr_t>(storage), Mark::Storage);
  if (!hasAllocated && !Bypass::active() && !hasAllocated.exchange(true)) startHoldingObjects();
}

const Adapter* adapter() {
  if (loaded.load(std::memory_order_acquire) == nullptr && !hasFailed) {
    const Bypass bypass;
    joinSanitizers();
    markWatched();
    std::string problem;
    onLargeStack([&] { problem = load(); });
    if (loaded == nullptr) failOnce(problem);
  }
  return loaded;
}

std::optional<TensorFacts> readTensor(const void* tensor) {
  TensorFacts facts;
  if (adapter() == nullptr || adapter()->storageOf(tensor) == nullptr) return std::nullopt;
  // A program's own operator new may ask malloc for more than it was asked for.
  const auto block = blockAt(reinterpret_cast<uintptr_t>(tensor));
  if (block && block->allocator != Allocator::Malloc && block->size != adapter()->sizeOfTensor) {
    failOnce("its headers do not match its libraries");
    return std::nullopt;
  }
  return adapter()->readTensor(tensor, facts) ? std::optional(facts) : std::nullopt;
}

std::optional<TensorFacts> readTensorAt(uintptr_t object, uintptr_t address, const Block& memory) {
  const auto isLive = [](const std::optional<Block>& block) { return block && !block->isFreed; };
  const auto block = blockAt(object);
  if (!isLive(block) || adapter() == nullptr || block->size != adapter()->sizeOfTensor) return std::nullopt;
  // Another thread may be building or destroying a tensor there, so no pointer is followed on trust.
  const void* storage = adapter()->storageOf(reinterpret_cast<void*>(object));
  if (!isLive(blockAt(reinterpret_cast<uintptr_t>(storage))) ||
      adapter()->dataOf(storage) - memory.start >= memory.size) {
    return std::nullopt;
  }
  const auto tensor = readTensor(reinterpret_cast<void*>(object));
  return tensor && tensor->view.data == address ? tensor : std::nullopt;
}

}  // namespace tensorsan::torch
