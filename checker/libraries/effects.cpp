// What each effect of a row does to the current path.
#include "checker/analysis/geometry.h"
#include "checker/libraries/rows.h"
#include "checker/libraries/views.h"

namespace tensor_tidy {
namespace {

constexpr Family kPlainView{"view", elementByOwnCode, true};

class EffectRunner {
 public:
  EffectRunner(const Effect& effect, Call& call) : effect_(effect), call_(call), memory_(call.memory) {}

  bool run() {
    if (effect_.subject == kSelf && !call_.hasSelf()) return false;
    switch (effect_.kind) {
      case Effect::Kind::Owns:
        return own(productOf(sizes()));
      case Effect::Kind::Views:
        return view();
      case Effect::Kind::PointsInto:
        return pointInto();
      case Effect::Kind::Size:
        return size();
      case Effect::Kind::Allocates:
        return allocate();
      case Effect::Kind::Frees:
        call_.machine.release(pointerIn(effect_.subject), effect_.allocator);
        break;
      case Effect::Kind::Invalidates:
        return invalidate();
      case Effect::Kind::Refills:
        return refill();
      case Effect::Kind::Reads:
        call_.machine.use(subject());
        break;
      case Effect::Kind::Keeps:
        call_.passTo(memory_.field(subject(), kSlotPrefix.str() + call_.function.name), position(effect_.from));
        break;
      case Effect::Kind::Maps:
        markMapped(call_.machine, pointerIn(effect_.subject).place);
        break;
      case Effect::Kind::Describes:
        call_.machine.blame(Reason::Kind::Description);
        if (effect_.subject != kResult) memory_.forget(subject());
        if (effect_.subject != kResult && call_.function.result->isAddress()) call_.returnsObject(subject());
        break;
      case Effect::Kind::NeverReturns:
        call_.machine.state.hasEnded = true;
        break;
    }
    return true;
  }

 private:
  static std::size_t position(Operand operand) { return static_cast<std::size_t>(operand); }

  PlaceId subject() {
    if (effect_.subject == kSelf) return call_.self;
    return effect_.subject == kResult ? call_.resultObject() : call_.place(position(effect_.subject));
  }

  Pointer pointerIn(Operand operand) { return operand < 0 ? Pointer{subject()} : call_.pointer(position(operand)); }

  Shape sizes() {
    Shape shape;
    for (const Operand operand : effect_.sizes) shape.push_back(call_.number(position(operand)));
    return shape;
  }

  /// The first template argument of the subject's class, or null.
  const Type* elementType() {
    const Type* type = effect_.subject == kSelf     ? call_.function.owner
                       : effect_.subject == kResult ? call_.function.result->bare()
                                                    : &call_.type(position(effect_.subject));
    return type->arguments.empty() ? nullptr : type->arguments[0];
  }

  bool own(const Poly& count) {
    memory_.storeSequence(subject(), {memory_.createBlock(elementType(), Allocator::Container, {}), count, count});
    return true;
  }

  bool view() {
    const Type* element = elementType() ? elementType() : call_.type(position(effect_.from)).target;
    View laid = call_.machine.unknownView(kPlainView, memory_.unknown());
    if (element && element->size > 0 && element->size == sizeOf(element->element))
      laid.typeCode = static_cast<std::int64_t>(element->element);
    laid.device = kHost;
    if (!effect_.sizes.empty()) pack(laid, sizes());
    memory_.store(subject(), wrapMemory(call_.machine, {pointerIn(effect_.from), laid}));
    return true;
  }

  bool pointInto() {
    const PlaceId holder = subject();
    const Value held = memory_.peek(holder);
    const auto* sequence = std::get_if<Sequence>(&held);
    const Type* element = call_.function.result->target;
    if (!element || (!sequence && !viewIn(held))) return false;
    const Pointer first = sequence ? Pointer{sequence->buffer}
                                   : lendMemory(call_.machine, call_.solver.resolve(*viewIn(held)), holder, nullptr);
    call_.returned =
        first.plus(effect_.from == kNoOperand ? 0 : call_.number(position(effect_.from)) * element->stride());
    return true;
  }

  bool size() {
    const Value held = memory_.peek(subject());
    if (const auto* sequence = std::get_if<Sequence>(&held)) return call_.returns(sequence->size);
    return viewIn(held) && call_.returns(call_.machine.countOf(*viewIn(held)));
  }

  bool allocate() {
    const Poly bytes = productOf(sizes());
    // With no allocator, the block is memory from outside, of which only the size is known.
    const bool isKnown = effect_.allocator != Allocator::Unknown;
    const PlaceId block =
        isKnown ? memory_.createBlock(nullptr, effect_.allocator, {}) : memory_.blockBehind(memory_.unknown(), nullptr);
    memory_.edit(block).extent.bytes = bytes;
    if (!isKnown) markMapped(call_.machine, block);
    if (effect_.subject == kResult) return call_.returns(Pointer{block});
    memory_.store(memory_.objectAt(pointerIn(effect_.subject), call_.type(position(effect_.subject)).target),
                  Pointer{block});
    return true;
  }

  bool invalidate() {
    const Value held = memory_.peek(subject());
    const auto* sequence = std::get_if<Sequence>(&held);
    if (sequence) memory_.destroy(sequence->buffer, Death::Cause::Reallocated);
    return sequence && own(effect_.sizes.empty() ? call_.solver.fresh(kNonNegative) : productOf(sizes()));
  }

  bool refill() {
    const Value held = memory_.peek(subject());
    const auto* sequence = std::get_if<Sequence>(&held);
    if (!sequence && !viewIn(held)) return false;
    call_.machine.use(subject());
    call_.machine.expose(sequence ? sequence->buffer : viewIn(held)->buffer, true, false);
    return true;
  }

  const Effect& effect_;
  Call& call_;
  Memory& memory_;
};

}  // namespace

bool apply(const Effect& effect, Call& call) { return EffectRunner(effect, call).run(); }

}  // namespace tensor_tidy
