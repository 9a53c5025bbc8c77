// tensor-device-mismatch
#include "checker/checks/evidence.h"

namespace tensor_tidy {
namespace {

class DeviceCheck final : public Observer {
 public:
  void on(const Machine& machine, const Wrap& wrap) override {
    const std::optional<bool> memoryIsOnDevice = isOnDevice(machine, wrap.memory);
    const std::optional<bool> viewIsOnDevice = machine.solver.truthOf(wrap.view.device);
    if (!memoryIsOnDevice || !viewIsOnDevice || memoryIsOnDevice == viewIsOnDevice) return;
    const std::string owner = wrap.view.borrow->owner;
    machine.journal.report(
        {"tensor-device-mismatch",
         wrap.view.borrow->site,
         *viewIsOnDevice
             ? llvm::formatv("{0} is host memory, but the {1} is declared to be on a GPU", owner,
                             wrap.view.family->noun)
                   .str()
             : llvm::formatv("{0} is on a GPU, but the {1} reads it on the host", owner, wrap.view.family->noun).str(),
         {{wrap.view.borrow->site, *viewIsOnDevice ? "wrap it as a CPU tensor, then move that with to(device)"
                                                   : "copy it to the host first, or name its device"}}});
  }

  void on(const Machine& machine, const Access& access) override {
    if (access.isOnHost) checkHostAccess(machine, access.pointer);
  }

  void on(const Machine& machine, const RawCopy& copy) override {
    if (!copy.isOnHost) return;
    checkHostAccess(machine, copy.from);
    checkHostAccess(machine, copy.to);
  }

 private:
  void checkHostAccess(const Machine& machine, const Pointer& pointer) {
    if (!pointer.source || isOnDevice(machine, pointer) != true) return;
    // An accessor is a fault only once it is read, since one may be made just to take an address for a kernel.
    if (pointer.source->followsStrides && pointer.source->view.family->isTensor) {
      return machine.journal.report(
          {"tensor-device-mismatch",
           pointer.source->site,
           "'accessor' reads on the host, but the tensor is on a GPU; call cpu() first",
           {{machine.memory.location == pointer.source->site ? 0 : machine.memory.location, "it is read here"}},
           pointer.source->origin()});
    }
    machine.journal.report(
        {"tensor-device-mismatch",
         machine.memory.location,
         llvm::formatv("{0} is on a GPU, but its memory is used on the host; call cpu() first", pointer.source->owner),
         {noteOnSource(pointer)},
         pointer.source->origin()});
  }
};

}  // namespace

std::unique_ptr<Observer> makeDeviceCheck() { return std::make_unique<DeviceCheck>(); }

}  // namespace tensor_tidy
