#include "runtime/core/hook.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>

#include <cstdio>
#include <cstdlib>
#include <span>
#include <string>
#include <vector>

#include "runtime/core/libraries.h"
#include "runtime/core/state.h"

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names for the ends of a section
extern "C" [[gnu::weak, gnu::visibility("hidden")]] tensorsan::Real<void()> __start_tensorsan_hooks[];
extern "C" [[gnu::weak, gnu::visibility("hidden")]] tensorsan::Real<void()> __stop_tensorsan_hooks[];
// NOLINTEND(bugprone-reserved-identifier)

namespace tensorsan {

void* findNext(const char* symbol) {
  void* address = dlsym(RTLD_NEXT, symbol);
  if (address == nullptr) dlerror();
  return address;
}

void* findHidden(const char* symbol) {
  // The C library's functions are found here, without any allocation.
  if (void* address = findNext(symbol)) return address;

  std::vector<std::string> paths;
  dl_iterate_phdr(
      [](dl_phdr_info* module, size_t, void* list) {
        if (*module->dlpi_name != '\0') static_cast<std::vector<std::string>*>(list)->emplace_back(module->dlpi_name);
        return 0;
      },
      &paths);
  void* found = nullptr;
  for (size_t i = 0; i < paths.size() && found == nullptr; ++i) {
    void* library = dlopen(paths[i].c_str(), RTLD_LAZY | RTLD_NOLOAD);
    if (library == nullptr) continue;
    void* address = dlsym(library, symbol);
    // The handle of the library that has it stays open, so that the address stays valid.
    if (address != nullptr && !isInRuntime(address)) {
      found = address;
    } else {
      dlclose(library);
    }
  }
  dlerror();
  return found;
}

bool isHooked(const char* symbol) {
  void* first = dlsym(RTLD_DEFAULT, symbol);
  if (isInRuntime(first)) return true;
  // An executable that is not position-independent stands in for each function whose address it takes.
  Dl_info info;
  void* entry = nullptr;
  return dladdr1(first, &info, &entry, RTLD_DL_SYMENT) != 0 && entry != nullptr &&
         static_cast<const Elf64_Sym*>(entry)->st_shndx == SHN_UNDEF;
}

void findSystemFunctions() {
  for (Real<void()>& real : std::span(__start_tensorsan_hooks, __stop_tensorsan_hooks)) {
    const std::string_view symbol = real.symbol();
    if (!symbol.starts_with("_ZN") || symbol.starts_with("_ZNS")) real.findInSearchOrder();
  }
}

bool patchTable(void** slot, void* replacement, std::atomic<void*>& original) {
  if (!protectPages(reinterpret_cast<uintptr_t>(slot) & -kPageSize, 1, PROT_READ | PROT_WRITE)) return false;
  if (*slot != replacement) original = *slot;
  *slot = replacement;
  return true;
}

void dieWithout(const char* symbol) {
  dprintf(2, "tensorsan: the program called %s, which no loaded library defines\n", symbol);
  std::abort();
}

}  // namespace tensorsan
