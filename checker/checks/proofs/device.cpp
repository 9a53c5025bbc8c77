// Proves that memory is used on the side, host or device, where it is.
#include "checker/checks/proofs/proof.h"

namespace tensor_tidy {
namespace {

class DeviceProof final : public MemoryProof {
 public:
  DeviceProof() : MemoryProof(Property::Device) {}
  using MemoryProof::on;

  void on(const Machine& machine, const Wrap& wrap) override {
    const std::optional<View> source = sourceOf(machine, wrap.memory);
    const bool copiesDevice =
        source && source->family->isTensor && machine.solver.areEqual(source->device, wrap.view.device);
    const std::optional<bool> declared = machine.solver.truthOf(wrap.view.device);
    conclude(machine, {wrap.view.borrow->site, siteOf(wrap.memory)}, property,
             copiesDevice || (declared && declared == isOnDevice(machine, wrap.memory)), [&] {
               return declared ? explain(machine, wrap.memory, wrap.view.borrow->owner)
                               : machine.explain(wrap.view.device, "the device");
             });
  }

  void on(const Machine& machine, const Access& access) override {
    if (access.isOnHost) judgeOnHost(machine, access.pointer);
  }

  void on(const Machine& machine, const RawCopy& copy) override {
    for (const Pointer* side : {&copy.from, &copy.to}) {
      copy.isOnHost ? judgeOnHost(machine, *side) : conclude(machine, {siteOf(*side)}, property, false, [] {
        return "the checker does not follow the direction of a copy to or from a device";
      });
    }
  }

 private:
  void judgeOnHost(const Machine& machine, const Pointer& pointer) const {
    conclude(machine, {siteOf(pointer)}, property, isOnDevice(machine, pointer) == false,
             [&] { return explain(machine, pointer, pointer.source->owner); });
  }

  static std::string explain(const Machine& machine, const Pointer& pointer, const std::string& owner) {
    if (isOnDevice(machine, pointer)) return owner + " is on the other side";
    const std::string subject = "where " + owner + " is";
    const bool isOfTensor = pointer.source && pointer.source->view.family->isTensor;
    return isOfTensor ? machine.explain(pointer.source->view.device, subject)
                      : explainMemory(machine, pointer, subject);
  }
};

}  // namespace

std::unique_ptr<Observer> makeDeviceProof() { return std::make_unique<DeviceProof>(); }

}  // namespace tensor_tidy
