// The functions that hand a buffer to the kernel. A trap raises no signal there: the call would only fail.
#include <sys/socket.h>
#include <sys/uio.h>

#include <climits>
#include <cstdio>
#include <span>

#include "runtime/core/hook.h"
#include "runtime/process/signal_hooks.h"

namespace tensorsan::hooks {
namespace {

constexpr bool kReads = false, kWrites = true;

void touchAll(const iovec* parts, size_t count, bool isWrite) {
  for (const iovec& part : std::span(parts, parts != nullptr && count <= IOV_MAX ? count : 0))
    touch(part.iov_base, part.iov_len, isWrite);
}

void touchMessage(const msghdr* message, bool isWrite) {
  if (message != nullptr) touchAll(message->msg_iov, message->msg_iovlen, isWrite);
}

}  // namespace

// Each takes at most six integers or pointers.
#define TENSORSAN_IO_HOOK(name, before)                                                                \
  TENSORSAN_HOOK(size_t, on_##name, #name, void* a, void* b, size_t c, size_t d, size_t e, size_t f) { \
    before;                                                                                            \
    return real::on_##name(a, b, c, d, e, f);                                                          \
  }
#define TENSORSAN_BUFFER_HOOK(name, access) TENSORSAN_IO_HOOK(name, touch(b, c, access))
#define TENSORSAN_VECTOR_HOOK(name, access) \
  TENSORSAN_IO_HOOK(name, touchAll(static_cast<iovec*>(b), static_cast<unsigned>(c), access))
#define TENSORSAN_MESSAGE_HOOK(name, access) TENSORSAN_IO_HOOK(name, touchMessage(static_cast<msghdr*>(b), access))
#define TENSORSAN_STREAM_HOOK(name, access) TENSORSAN_IO_HOOK(name, touch(a, c, access))

// clang-format off
TENSORSAN_BUFFER_HOOK(write, kReads)
TENSORSAN_BUFFER_HOOK(pwrite, kReads)
TENSORSAN_BUFFER_HOOK(pwrite64, kReads)
TENSORSAN_BUFFER_HOOK(send, kReads)
TENSORSAN_BUFFER_HOOK(sendto, kReads)
TENSORSAN_VECTOR_HOOK(writev, kReads)
TENSORSAN_VECTOR_HOOK(pwritev, kReads)
TENSORSAN_VECTOR_HOOK(pwritev64, kReads)
TENSORSAN_VECTOR_HOOK(pwritev2, kReads)
TENSORSAN_VECTOR_HOOK(pwritev64v2, kReads)
TENSORSAN_MESSAGE_HOOK(sendmsg, kReads)
TENSORSAN_STREAM_HOOK(fwrite_unlocked, kReads)

TENSORSAN_BUFFER_HOOK(read, kWrites)
TENSORSAN_BUFFER_HOOK(pread, kWrites)
TENSORSAN_BUFFER_HOOK(pread64, kWrites)
TENSORSAN_BUFFER_HOOK(recv, kWrites)
TENSORSAN_BUFFER_HOOK(recvfrom, kWrites)
TENSORSAN_VECTOR_HOOK(readv, kWrites)
TENSORSAN_VECTOR_HOOK(preadv, kWrites)
TENSORSAN_VECTOR_HOOK(preadv64, kWrites)
TENSORSAN_VECTOR_HOOK(preadv2, kWrites)
TENSORSAN_VECTOR_HOOK(preadv64v2, kWrites)
TENSORSAN_MESSAGE_HOOK(recvmsg, kWrites)
TENSORSAN_STREAM_HOOK(fread, kWrites)
TENSORSAN_STREAM_HOOK(fread_unlocked, kWrites)
// clang-format on

}  // namespace tensorsan::hooks
