#include "runtime/runner/group_witness.h"

#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace tensorsan {
namespace {

[[noreturn]] void answerUntilClosed() {
  // `pkill tensorsan` is meant for the runner alone.
  prctl(PR_SET_NAME, "signal-witness");
  for (int signal = 0; read(STDIN_FILENO, &signal, sizeof signal) == sizeof signal;) {
    // This waits for a kernel lock that the sender holds until it has been through the whole group.
    setpgid(0, getpgrp());
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, signal);
    const timespec noWait{};
    const bool isPending = sigtimedwait(&only, nullptr, &noWait) == signal;
    send(STDIN_FILENO, &isPending, sizeof isPending, MSG_NOSIGNAL);
  }
  _exit(0);
}

}  // namespace

GroupWitness::GroupWitness() {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) return;
  process_ = fork();
  if (process_ == 0) {
    // It must not keep the program's pipes open.
    dup2(ends[1], STDIN_FILENO);
    closefrom(STDIN_FILENO + 1);
    answerUntilClosed();
  }
  close(ends[1]);
  socket_ = ends[0];
}

GroupWitness::~GroupWitness() {
  close(socket_);
  if (process_ > 0 && kill(process_, SIGKILL) == 0) waitpid(process_, nullptr, 0);
}

bool GroupWitness::alsoGot(int signal) const {
  bool isPending = false;
  return send(socket_, &signal, sizeof signal, MSG_NOSIGNAL) > 0 && read(socket_, &isPending, sizeof isPending) > 0 &&
         isPending;
}

}  // namespace tensorsan
