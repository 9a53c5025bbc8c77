// Defines a function in place of a library's, and finds the library's own.
#pragma once

#include <atomic>

namespace tensorsan {

/// The definition that this runtime hides, or null. The second also looks in libraries opened with RTLD_LOCAL.
void* findNext(const char* symbol);
void* findHidden(const char* symbol);

/// Whether the program's calls to `symbol` reach this runtime, and not a definition that comes before it.
bool isHooked(const char* symbol);

/// Looks up the C and C++ libraries' own functions now. Later the loader may be out of bounds, as in a signal's handler
/// or a child of vfork, or hold an error that the program is about to ask for.
void findSystemFunctions();

/// Puts `replacement` in a library's constant table of functions, and keeps what was there in `original`.
bool patchTable(void** slot, void* replacement, std::atomic<void*>& original);

[[noreturn]] void dieWithout(const char* symbol);

template <typename Function>
class Real {
 public:
  explicit constexpr Real(const char* symbol) : symbol_(symbol) {}

  const char* symbol() const { return symbol_; }

  /// Null if no loaded library defines it.
  Function* find() {
    void* address = address_.load(std::memory_order_relaxed);
    if (address == nullptr) [[unlikely]] {
      address = findHidden(symbol_);
      address_.store(address, std::memory_order_relaxed);
    }
    return reinterpret_cast<Function*>(address);
  }

  /// Whether a library in the program's own search order defines it. Unlike find(), this never calls operator new.
  bool findInSearchOrder() {
    void* address = findNext(symbol_);
    if (address != nullptr) address_.store(address, std::memory_order_relaxed);
    return address != nullptr;
  }

  template <typename... Arguments>
  decltype(auto) operator()(Arguments... arguments) {
    Function* function = find();
    if (function == nullptr) dieWithout(symbol_);
    return function(arguments...);
  }

 private:
  const char* symbol_;
  std::atomic<void*> address_ = nullptr;
};

/// Remembers the answer. Unlike a static's guard, it takes no lock, and may be entered again.
template <auto Question>
bool askOnce() {
  enum class Answer : char { Unknown, Yes, No };
  static constinit std::atomic<Answer> answer = Answer::Unknown;
  if (answer.load(std::memory_order_relaxed) == Answer::Unknown) [[unlikely]]
    answer = Question() ? Answer::Yes : Answer::No;
  return answer.load(std::memory_order_relaxed) == Answer::Yes;
}

/// Stands for any class that is returned through memory which the caller provides. The hook must return the real
/// function's result directly or as its only named result: the missing move constructor fails the link otherwise.
struct Returned {
  Returned(Returned&&) noexcept;
  ~Returned() {}  // NOLINT(performance-trivially-destructible): a trivial class would come back in registers
  void* firstWord;
};

/// For one signature that passes on the arguments of many functions. `StackArguments` stands for whatever a function
/// takes on the stack: passing on more than that does no harm.
using Word = const void*;
struct StackArguments {
  Word words[8];
};

}  // namespace tensorsan

#define TENSORSAN_EXPORT [[gnu::visibility("default")]]

/// `TENSORSAN_HOOK(int, name, "symbol", parameters...) { ... }` defines `symbol`. `real::name(...)` calls the
/// library's. A member function takes `this` first. Use it in a named namespace.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define TENSORSAN_HOOK(Result, name, symbol, ...)                                                    \
  namespace real {                                                                                   \
  [[gnu::section("tensorsan_hooks")]] constinit ::tensorsan::Real<Result(__VA_ARGS__)> name{symbol}; \
  }                                                                                                  \
  TENSORSAN_EXPORT Result name(__VA_ARGS__) asm(symbol);                                             \
  Result name(__VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)

/// In a hook: the code that called it.
#define TENSORSAN_CALLER __builtin_return_address(0)
