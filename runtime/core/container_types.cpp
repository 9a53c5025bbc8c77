#include "runtime/core/container_types.h"

#include <algorithm>

#include "runtime/core/asan.h"
#include "runtime/core/symbols.h"

namespace tensorsan {
namespace {

/// A function's name without its return type and parameters.
std::string_view qualifiedName(std::string_view name) {
  size_t start = 0, end = 0;
  for (int depth = 0; end < name.size() && (depth > 0 || name[end] != '('); ++end) {
    depth += static_cast<int>(name[end] == '<') - static_cast<int>(name[end] == '>');
    if (depth == 0 && name[end] == ' ') start = end + 1;
  }
  return name.substr(start, end - start);
}

bool isVectorMember(std::string_view name) { return qualifiedName(name).starts_with("std::vector<"); }
bool isAllocatorMember(std::string_view name) {
  constexpr std::string_view kClasses[] = {"std::__new_allocator<", "__gnu_cxx::new_allocator<", "std::allocator<",
                                           "std::allocator_traits<", "std::_Vector_base<"};
  return std::ranges::any_of(kClasses, [&](std::string_view each) { return qualifiedName(name).starts_with(each); });
}

ElementType typeOfVector(std::string_view name) { return templateArgumentAfter(qualifiedName(name), "std::vector<"); }
ElementType typeOfAllocator(std::string_view name) {
  return templateArgumentAfter(qualifiedName(name), "new_allocator<");
}

uintptr_t siteOf(const Block& block) {
  if (block.allocator == Allocator::New) return block.site;
  if (!underAsan()) return 0;
  void* frames[4] = {};
  int thread = 0;
  __asan_get_alloc_stack(reinterpret_cast<void*>(block.start), frames, std::size(frames), &thread);
  // The first frame is the sanitizer's operator, which this runtime's may have called.
  const auto* site = std::find_if(frames + 1, std::end(frames), isUserCode);
  return site != std::end(frames) ? reinterpret_cast<uintptr_t>(*site) : 0;
}

}  // namespace

ElementType typeInAllocatingFunction(std::string_view name) {
  if (!isVectorMember(name)) return typeOfAllocator(name);
  // The elements' constructors may have been inlined into it too, so only numbers count.
  const ElementType type = typeOfVector(name);
  return type.kind != Scalar::Object ? type : ElementType{};
}

ElementType typeInInlinedFunctions(std::string_view names) {
  // GCC merges equal functions before it inlines them: vector<double> may allocate through new_allocator<long>. The
  // outermost of the vector's own functions has the type that the program asked for.
  ElementType type;
  bool isInVector = false;
  for (size_t end = 0; (end = names.find('\n')) != std::string_view::npos; names.remove_prefix(end + 1)) {
    const std::string_view name = names.substr(0, end);
    if (isVectorMember(name)) {
      isInVector = true;
      type = typeOfVector(name);
    } else if (isInVector || !isAllocatorMember(name)) {
      break;
    }
  }
  return type;
}

ElementType containedType(const Block& block) {
  const uintptr_t site = siteOf(block);
  return site != 0 ? typeAtCall(site, typeInAllocatingFunction, typeInInlinedFunctions) : ElementType{};
}

}  // namespace tensorsan
