// Allocation and copying in C and the CUDA runtime.
#include <sys/mman.h>

#include "checker/libraries/libraries.h"
#include "checker/libraries/std/standard.h"

namespace tensor_tidy::c_runtime {
namespace {

struct Unit final : LibraryUnit {
  bool notice(const Function& function) override {
    changesProtection |= function.name == "mprotect";
    return false;
  }
  bool changesProtection = false;
};

void overwrite(Call& call, const Pointer& target) {
  call.memory.noteWrite(target);
  if (target.isNull()) return;
  call.memory.forget(target.place);
  call.memory.edit(target.place).order.isFilledByHand = true;
}

template <bool IsOnHost>
bool copy(Call& call) {
  const RawCopy copy{call.pointer(0), call.pointer(1), call.number(2), IsOnHost, call.arguments[2].expr};
  for (const Pointer& side : {copy.from, copy.to}) call.machine.emit(Use{side});
  call.machine.emit(copy);
  overwrite(call, copy.to);
  call.machine.noteContents(copy.to, copy.from, copy.bytes);
  return true;
}

bool fill(Call& call) {
  call.machine.emit(Use{call.pointer(0)});
  overwrite(call, call.pointer(0));
  return true;
}

bool map(Call& call, const Unit& unit) {
  const bool isReadOnly = call.number(2) == PROT_READ && !unit.changesProtection;
  const PlaceId mapping =
      call.memory.create({.isBlock = true, .allocator = Allocator::Mapping, .isReadOnly = isReadOnly});
  call.memory.edit(mapping).extent.bytes = call.number(1);
  return call.returns(Pointer{mapping});
}

bool unmap(Call& call) {
  const Pointer start = call.pointer(0);
  const std::optional<Poly> length = call.memory.edit(start.place).extent.bytes;
  if (start.offset != 0 || (length && call.solver.exceeds(*length, call.number(1)))) {
    call.memory.mayMove(start.place);
  } else {
    call.machine.release(start, Allocator::Mapping);
  }
  return true;
}

bool transfer(Call& call) { return call.transfersBytes(0, call.number(1) * call.number(2), call.is("fread")); }

bool compareText(Call& call) {
  return call.text(0) && call.text(1) && call.returns(Poly(call.text(0)->compare(*call.text(1))));
}

Effect allocates(Allocator allocator, std::vector<Operand> sizes, Operand into = kResult) {
  return {Effect::Kind::Allocates, into, kNoOperand, std::move(sizes), allocator};
}

Effect frees(Allocator allocator) { return {.kind = Effect::Kind::Frees, .subject = 0, .allocator = allocator}; }

Rows rows() {
  using enum Allocator;
  constexpr llvm::StringLiteral kC = ":: std";
  return {
      {kC, "malloc", "integer", allocates(Malloc, {0})},
      {kC, "calloc", "integer, integer", allocates(Malloc, {0, 1})},
      {kC, "aligned_alloc memalign", "integer, integer", allocates(Malloc, {1})},
      {kC, "posix_memalign", "pointer, integer, integer", allocates(Malloc, {2}, 0)},
      {kC, "realloc", "pointer, integer", std::vector{frees(Malloc), allocates(Malloc, {1})}},
      {kC, "free", "pointer", frees(Malloc)},
      {"::", "operator new", "integer, ...", allocates(New, {0})},
      {"::", "operator new[]", "integer, ...", allocates(NewArray, {0})},
      {"::", "operator delete", "pointer, ...", frees(New)},
      {"::", "operator delete[]", "pointer, ...", frees(NewArray)},
      {"::", "mmap mmap64", "pointer, integer, integer, integer, integer, integer", withUnitOf<Unit, map>},
      {"::", "munmap", "pointer, integer", unmap},
      {kC, "memcpy memmove __builtin_memcpy", "pointer, pointer, integer", copy<true>},
      {kC, "memset", "pointer, integer, integer", fill},
      {kC, "fread fwrite", "pointer, integer, integer, pointer", transfer},
      {kC, "printf fprintf", "pointer, ..."},
      {kC, "strcmp", "pointer, pointer", compareText},
      {kC, "abort", "", Effect{Effect::Kind::NeverReturns, kResult}},
      {"::", "sem_wait sem_timedwait pthread_cond_wait pthread_cond_timedwait pthread_barrier_wait", "pointer, ...",
       standard::awaitAnyTask},
      {"::", "cudaMalloc", "pointer, integer", allocates(Device, {1}, 0)},
      {"::", "cudaFree", "pointer", frees(Device)},
      {"::", "cudaMemcpy cudaMemcpyAsync", "pointer, pointer, integer, ...", copy<false>},
      {"::", "cudaMallocHost cudaHostAlloc cudaMallocManaged hipHostMalloc hipMallocManaged", "pointer, integer, ...",
       allocates(Unknown, {1}, 0)},
      {"::", "cudaFreeHost hipHostFree", "pointer", frees(Unknown)},
      {"::", "cudaHostRegister hipHostRegister", "pointer, ...", Effect{Effect::Kind::Maps, 0}},
  };
}

}  // namespace
}  // namespace tensor_tidy::c_runtime

tensor_tidy::LibraryDescriptor tensor_tidy::describeCRuntime() {
  return {.name = "the C runtime",
          .classes = {{.names = "__half", .element = Element::Float16},
                      {.names = "__nv_bfloat16 __hip_bfloat16", .element = Element::BFloat16}},
          .rows = c_runtime::rows(),
          .makeUnit = [](ModelFiles&) -> std::unique_ptr<LibraryUnit> { return std::make_unique<c_runtime::Unit>(); }};
}
