// tensor-bad-deleter
#include "checker/checks/evidence.h"

namespace tensor_tidy {
namespace {

class DeleterCheck final : public Observer {
 public:
  void on(const Machine& machine, const Wrap& wrap) override {
    const Borrow& borrow = *wrap.view.borrow;
    for (const Release& release : wrap.deleterReleases) {
      const PlaceId block = machine.places[release.pointer.place].root;
      const Place& place = machine.places[block];
      const Cell* cell = machine.memory.find(block);
      std::string problem;
      if (place.storage != Storage::Heap && place.storage < Storage::Caller) {
        problem = llvm::formatv("frees {0}, which is not on the heap", borrow.owner);
      } else if (place.allocator == Allocator::Container || place.isOwnedOnEntry ||
                 (wrap.memory.source && wrap.memory.source->view.isWholeBuffer && block == wrap.view.buffer)) {
        // A unique_ptr from outside may still be released.
        if (place.isOwnedOnEntry &&
            !std::holds_alternative<Sequence>(machine.memory.peek(machine.memory.holderOf(block))))
          continue;
        problem = llvm::formatv("frees memory that {0} also frees", borrow.owner);
      } else if (place.allocator != Allocator::Unknown && release.allocator != Allocator::Unknown &&
                 place.allocator != release.allocator) {
        problem =
            llvm::formatv("calls {0} on memory from {1}", releaserOf(release.allocator), allocatorOf(place.allocator));
      } else if (place.allocator != Allocator::Unknown && machine.solver.differ(release.pointer.offset, 0)) {
        problem = "frees a pointer into the middle of its allocation";
      } else if (cell && cell->freedByDeleter != 0) {
        problem = "frees memory that another tensor's deleter also frees";
      }
      if (problem.empty()) continue;
      machine.journal.report({"tensor-bad-deleter",
                              borrow.site,
                              "the deleter " + problem,
                              {{release.location == borrow.site ? 0 : release.location, "the deleter frees it here"},
                               {place.location, "the memory is allocated here"}}});
    }
  }

  void on(const Machine& machine, const Destruction& destruction) override {
    machine.journal.report({"tensor-bad-deleter",
                            machine.memory.find(destruction.place)->freedByDeleter,
                            "the deleter frees memory that another owner also frees",
                            {{machine.memory.location, "it is also freed here"}}});
  }

 private:
  static llvm::StringRef allocatorOf(Allocator allocator) {
    return allocator == Allocator::New        ? "new"
           : allocator == Allocator::NewArray ? "new[]"
           : allocator == Allocator::Malloc   ? "malloc"
           : allocator == Allocator::Mapping  ? "mmap"
                                              : "cudaMalloc";
  }

  static llvm::StringRef releaserOf(Allocator allocator) {
    return allocator == Allocator::New        ? "delete"
           : allocator == Allocator::NewArray ? "delete[]"
           : allocator == Allocator::Malloc   ? "free"
           : allocator == Allocator::Mapping  ? "munmap"
                                              : "cudaFree";
  }
};

}  // namespace

std::unique_ptr<Observer> makeDeleterCheck() { return std::make_unique<DeleterCheck>(); }

}  // namespace tensor_tidy
