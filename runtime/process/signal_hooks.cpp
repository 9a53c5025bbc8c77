#include "runtime/process/signal_hooks.h"

#include <ucontext.h>

#include <atomic>
#include <csignal>

#include "runtime/core/hook.h"
#include "runtime/core/libraries.h"
#include "runtime/core/quarantine.h"
#include "runtime/core/release.h"
#include "runtime/core/state.h"
#include "runtime/core/traps.h"

namespace tensorsan::hooks {
namespace {

using Action = struct sigaction;

constinit std::atomic<bool> isInstalled = false;
constinit Action programsAction{};  ///< What the program believes is installed. Under the StateLock.
constinit Real<int(int, const Action*, Action*)> realSigaction("sigaction");

bool hasHandler(const Action& action) { return action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN; }

bool spring(uintptr_t address, bool isWrite) { return springTrap(address, isWrite) || springGuard(address); }

void onFault(int signal, siginfo_t* info, void* context) {
  const auto address = reinterpret_cast<uintptr_t>(info->si_addr);
  const bool isProtection = info->si_code == SEGV_ACCERR;
  const greg_t* registers = static_cast<const ucontext_t*>(context)->uc_mcontext.gregs;
  constexpr greg_t kWriteBit = 2;
  const bool isWrite = (registers[REG_ERR] & kWriteBit) != 0;
  if (isProtection && spring(address, isWrite)) return;

  Action action;
  {
    const StateLock lock;
    action = programsAction;
    if ((action.sa_flags & SA_RESETHAND) != 0) programsAction = {};
  }
  // A program with a handler may protect pages on purpose, to learn of writes. It cannot do so for its constants.
  const bool isConstant = moduleAround(address).path != nullptr;
  const bool handlerIsSanitizers = isInAsansModule(reinterpret_cast<void*>(action.sa_handler));
  if (isProtection && isWrite && (isConstant || !hasHandler(action) || handlerIsSanitizers)) {
    checkProtectedWrite(address);
  }

  const bool wasSent = info->si_code <= 0;
  if (!hasHandler(action)) {
    if (const DeleterScope* scope = DeleterScope::current();
        !wasSent && scope != nullptr && scope->borrowed() != nullptr) {
      scope->reportBad("the deleter crashes; it is given the pointer to the elements, not to their owner");
    }
    if (wasSent && action.sa_handler == SIG_IGN) return;
    const Action byDefault{};
    realSigaction(signal, &byDefault, nullptr);
    // A fault happens again on return, now with its default effect.
    if (wasSent) raise(signal);
  } else if ((action.sa_flags & SA_SIGINFO) != 0) {
    action.sa_sigaction(signal, info, context);
  } else {
    action.sa_handler(signal);
  }
}

/// Ours runs with the mask and on the stack that the program chose for its own.
int installInFrontOf(const Action& action) {
  programsAction = action;
  Action ours = action;
  ours.sa_sigaction = onFault;
  ours.sa_flags = static_cast<int>((action.sa_flags | SA_SIGINFO) & ~SA_RESETHAND);
  return realSigaction(SIGSEGV, &ours, nullptr);
}

}  // namespace

TENSORSAN_HOOK(int, onSigaction, "sigaction", int signal, const Action* action, Action* previous) {
  if (signal != SIGSEGV || !isInstalled) return real::onSigaction(signal, action, previous);
  const StateLock lock;
  const Action before = programsAction;
  const int result = action != nullptr ? installInFrontOf(*action) : 0;
  if (previous != nullptr) *previous = before;
  return result;
}

TENSORSAN_HOOK(sighandler_t, onSignal, "signal", int signal, sighandler_t handler) {
  if (signal != SIGSEGV || !isInstalled) return real::onSignal(signal, handler);
  Action action{}, previous{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  return onSigaction(signal, &action, &previous) == 0 ? previous.sa_handler : SIG_ERR;
}

}  // namespace tensorsan::hooks

void tensorsan::touch(const void* buffer, size_t size, bool isWrite) {
  if (hooks::isInstalled && size != 0 && !Bypass::active() && !StateLock::isHeldByThisThread())
    hooks::spring(reinterpret_cast<uintptr_t>(buffer), isWrite);
}

void tensorsan::installFaultHandler() {
  if (hooks::isInstalled) return;
  hooks::realSigaction.find();
  const StateLock lock;
  if (hooks::isInstalled) return;
  hooks::Action current{};
  hooks::realSigaction(SIGSEGV, nullptr, &current);
  hooks::installInFrontOf(current);
  hooks::isInstalled = true;
}
