// A signal does not say whether it was sent to one process or to its whole group. This idle member of the runner's
// group tells: it only gets those of the second kind.
#pragma once

#include <sys/types.h>

namespace tensorsan {

class GroupWitness {
 public:
  /// The signals of interest must be blocked.
  GroupWitness();
  ~GroupWitness();
  GroupWitness(const GroupWitness&) = delete;
  GroupWitness& operator=(const GroupWitness&) = delete;

  /// Whether it has got `signal` since it was last asked.
  bool alsoGot(int signal) const;

 private:
  pid_t process_ = -1;
  int socket_ = -1;
};

}  // namespace tensorsan
