// Threads and futures, and the ways to wait for them.
#include "checker/libraries/std/standard.h"

namespace tensor_tidy::standard {
namespace {

constexpr llvm::StringLiteral kTask = "$task";
constexpr int kMaxOwnersFollowed = 16;

PlaceId taskOf(Memory& memory, PlaceId holder) { return memory.field(holder, kTask); }

/// The task may run at any time until it is waited for, so its holder keeps a copy of everything it was given.
bool startTask(Call& call, PlaceId holder, std::size_t first) {
  const auto arguments = llvm::ArrayRef(call.arguments).drop_front(first + 1);
  call.runner.explore(call.arguments[first], arguments);
  call.memory.edit(taskOf(call.memory, holder));
  for (std::size_t index = first; index < call.size(); ++index) {
    if (!call.type(index).isObject()) {
      if (call.type(index).kind == Type::Kind::Pointer) call.machine.expose(call.pointer(index).place, true, true);
      continue;
    }
    const PlaceId copy = call.memory.field(taskOf(call.memory, holder), "$" + std::to_string(index), &call.type(index));
    call.passTo(copy, index);
    call.machine.expose(copy, false, false);
  }
  return true;
}

bool isInTask(const Memory& memory, PlaceId place) {
  for (int step = 0; step < kMaxOwnersFollowed && place != PlaceId::None; ++step) {
    if (memory[place].name == kTask) return true;
    place = memory[place].parent != PlaceId::None ? memory[place].parent : memory.holderOf(place);
  }
  return false;
}

bool awaitTask(Call& call) {
  const PlaceId task = taskOf(call.memory, call.self);
  // A future that came from a promise has no task of its own.
  if (!call.memory.find(task) && !call.is("join")) awaitAnyTask(call);
  if (!call.is({"wait_for", "wait_until"})) call.machine.use(task);
  call.memory.forget(task);
  return true;
}

bool detach(Call& call) {
  const PlaceId background =
      call.machine.places.root(call.machine.keys.next(), {.storage = Storage::Static, .name = "the detached thread"});
  call.memory.move(taskOf(call.memory, background), taskOf(call.memory, call.self));
  return true;
}

}  // namespace

bool awaitAnyTask(Call& call) {
  for (const PlaceId holder : std::vector(call.memory.borrowers)) {
    if (call.memory.find(holder) && isInTask(call.memory, holder)) call.memory.forget(holder);
  }
  return false;
}

Rows taskRows() {
  constexpr llvm::StringLiteral kHolders = "std::thread std::jthread std::future";
  return {
      {"std::thread std::jthread", "(constructor)", "any, ...",
       [](Call& call) { return startTask(call, call.self, 0); }},
      {"std", "async", "std::launch, any, ...", [](Call& call) { return startTask(call, call.result, 1); }},
      {"std", "async", "any, ...", [](Call& call) { return startTask(call, call.result, 0); }},
      {kHolders, "join get wait wait_for wait_until", "...", awaitTask},
      {kHolders, "detach", "", detach},
      {kHolders, "...", "..."},
      {"std::shared_future std::condition_variable std::condition_variable_any std::_V2::condition_variable_any "
       "std::latch std::barrier std::counting_semaphore std::atomic std::atomic_flag",
       "get wait wait_for wait_until try_wait arrive_and_wait acquire try_acquire try_acquire_for try_acquire_until "
       "load test (conversion)",
       "...", awaitAnyTask},
  };
}

}  // namespace tensor_tidy::standard
