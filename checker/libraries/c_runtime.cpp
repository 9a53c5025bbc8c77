// Allocation and copying in C and the CUDA runtime.
#include <sys/mman.h>

#include "checker/libraries/libraries.h"

namespace tensor_tidy::c_runtime {
namespace {

bool returnBlock(Call& call, Allocator allocator, const Poly& bytes) {
  return call.returns(Pointer{call.memory.createBlock(nullptr, allocator, bytes)});
}

bool release(Call& call, Allocator allocator) {
  call.machine.release(call.pointer(0), allocator);
  return true;
}

void overwrite(Call& call, const Pointer& target) {
  call.memory.noteWrite(target);
  if (target.isNull()) return;
  call.memory.forget(target.place);
  call.memory.edit(target.place).order.isFilledByHand = true;
}

bool copy(Call& call, bool isOnHost) {
  const RawCopy copy{call.pointer(0), call.pointer(1), call.number(2), isOnHost, call.arguments[2].expr};
  for (const Pointer& side : {copy.from, copy.to}) call.machine.emit(Use{side});
  call.machine.emit(copy);
  overwrite(call, copy.to);
  call.machine.noteContents(copy.to, copy.from, copy.bytes);
  return true;
}

class CRuntime final : public LibraryModel {
 public:
  bool notice(const Function& function) override {
    changesProtection_ |= function.name == "mprotect";
    return false;
  }

  bool model(Call& call) override {
    if (!call.isIn({"", "std"}) || call.size() == 0) return false;
    if (call.is({"printf", "fprintf"})) return true;
    if (call.is("malloc")) return returnBlock(call, Allocator::Malloc, call.number(0));
    if (call.is("free")) return release(call, Allocator::Malloc);
    if (call.is("munmap")) {
      const std::optional<Poly> length = call.memory.edit(call.pointer(0).place).extent.bytes;
      const bool isPart = call.pointer(0).offset != 0 || (length && call.solver.exceeds(*length, call.number(1)));
      return isPart || release(call, Allocator::Mapping);
    }
    if (call.is("operator new")) return returnBlock(call, Allocator::New, call.number(0));
    if (call.is("operator new[]")) return returnBlock(call, Allocator::NewArray, call.number(0));
    if (call.is("operator delete")) return release(call, Allocator::New);
    if (call.is("operator delete[]")) return release(call, Allocator::NewArray);
    if (call.is("cudaFree")) return release(call, Allocator::Device);
    if (call.size() < 2) return false;
    if (call.is("strcmp") && call.text(0) && call.text(1))
      return call.returns(Poly(call.text(0)->compare(*call.text(1))));
    if (call.is("calloc")) return returnBlock(call, Allocator::Malloc, call.number(0) * call.number(1));
    if (call.is({"aligned_alloc", "memalign"})) return returnBlock(call, Allocator::Malloc, call.number(1));
    if (call.is("realloc"))
      return release(call, Allocator::Malloc) && returnBlock(call, Allocator::Malloc, call.number(1));
    if (call.is({"cudaMalloc", "posix_memalign"})) {
      const PlaceId block = call.memory.createBlock(
          nullptr, call.is("cudaMalloc") ? Allocator::Device : Allocator::Malloc, call.number(call.size() - 1));
      call.memory.store(call.memory.objectAt(call.pointer(0), call.type(0).target), Pointer{block});
      return true;
    }
    if (call.size() < 3) return false;
    if (call.is({"memcpy", "memmove", "__builtin_memcpy"})) return copy(call, true);
    if (call.is({"cudaMemcpy", "cudaMemcpyAsync"})) return copy(call, false);
    if (call.is({"mmap", "mmap64"})) {
      const PlaceId mapping = call.memory.create({.isBlock = true,
                                                  .allocator = Allocator::Mapping,
                                                  .isReadOnly = call.number(2) == PROT_READ && !changesProtection_});
      call.memory.edit(mapping).extent.bytes = call.number(1);
      return call.returns(Pointer{mapping});
    }
    if (call.is({"fwrite", "fread"})) return call.transfersBytes(0, call.number(1) * call.number(2), call.is("fread"));
    if (call.is("memset")) {
      call.machine.emit(Use{call.pointer(0)});
      overwrite(call, call.pointer(0));
      return true;
    }
    return false;
  }

 private:
  bool changesProtection_ = false;
};

}  // namespace
}  // namespace tensor_tidy::c_runtime

std::unique_ptr<tensor_tidy::LibraryModel> tensor_tidy::makeCRuntime() {
  return std::make_unique<c_runtime::CRuntime>();
}
