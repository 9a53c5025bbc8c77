#include "runtime/core/large_stack.h"

#include <sys/mman.h>

#include "runtime/core/state.h"

// Not swapcontext(), whose records take two kilobytes, and about which AddressSanitizer prints a warning.
extern "C" void tensorsan_call_on_stack(void* argument, void (*function)(void*), char* top);
asm(R"(
  .pushsection .text
  .hidden tensorsan_call_on_stack
  .globl tensorsan_call_on_stack
  .type tensorsan_call_on_stack, @function
tensorsan_call_on_stack:
  .cfi_startproc
  push %rbp
  .cfi_def_cfa_offset 16
  .cfi_offset %rbp, -16
  mov %rsp, %rbp
  .cfi_def_cfa_register %rbp
  mov %rdx, %rsp
  call *%rsi
  leave
  .cfi_def_cfa %rsp, 8
  ret
  .cfi_endproc
  .popsection
)");

namespace tensorsan {

void runOnLargeStack(void (*function)(void*), void* argument) {
  constexpr size_t kBytes = size_t{8} << 20;
  auto* stack = static_cast<char*>(mapPages(kBytes, PROT_READ | PROT_WRITE));
  if (stack == nullptr) return function(argument);
  tensorsan_call_on_stack(argument, function, stack + kBytes);
  unmapPages(stack, kBytes);
}

}  // namespace tensorsan
