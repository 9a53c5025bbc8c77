// tensor-dtype-mismatch and tensor-unchecked-dtype, where memory is wrapped
#include "checker/checks/evidence.h"
#include "checker/ir/walk.h"

namespace tensor_tidy {
namespace {

class DtypeCheck final : public Observer {
 public:
  void on(const Machine& machine, const Wrap& wrap) override {
    const Location site = wrap.view.borrow->site;
    const Element read = elementOf(wrap.view);
    Contents contents = contentsAt(machine, wrap.memory);
    if (!wrap.memory.source) contents.owner = wrap.view.borrow->owner;
    if (read == Element::Unknown) return;
    if (isMisread(machine, wrap, contents)) {
      reportWrap(machine, wrap, contents);
    } else if (!wrap.namesType && (contents.element == Element::Unknown || contents.isRaw) &&
               (machine.places[wrap.memory.place].allocator == Allocator::Mapping ||
                !isSizedForIt(machine, wrap, contents))) {
      machine.journal.report({"tensor-unchecked-dtype", site,
                              llvm::formatv("no dtype is named, so {0} is read as {1}, which nothing shows it to hold",
                                            contents.owner, nameOf(read))});
    }
  }

 private:
  static std::optional<Poly> bytesNeeded(const View& view) {
    const std::optional<Poly> count = elementsSpanned(view);
    return count ? std::optional(*count * sizeOf(elementOf(view))) : std::nullopt;
  }

  /// The buffer has exactly the bytes that the view takes, which no accident gives.
  static bool isSizedForIt(const Machine& machine, const Wrap& wrap, const Contents& contents) {
    const std::optional<Poly> needed = bytesNeeded(wrap.view);
    return needed && contents.bytes && machine.solver.areEqual(*needed, *contents.bytes);
  }

  /// `from_blob(static_cast<void*>(rows), {n}, kInt64)` over `int** rows` passes the addresses on as numbers.
  static bool isTableOfAddresses(const Machine& machine, const Wrap& wrap) {
    const Place& place = machine.places[wrap.memory.place];
    const Type* held = place.isBlock ? place.elementType : place.type;
    const Element read = elementOf(wrap.view);
    return held && held->kind == Type::Kind::Pointer && sizeOf(read) == held->size && !isFloating(read) &&
           !isComplex(read) && anyExpr(wrap.data, std::mem_fn(&Expr::isExplicit));
  }

  static bool isMisread(const Machine& machine, const Wrap& wrap, const Contents& contents) {
    const Element read = elementOf(wrap.view);
    const std::optional<Poly> count = elementsSpanned(wrap.view);
    const bool isImage = wrap.memory.source && wrap.memory.source->view.isImage;
    // A tensor that owns one object of the user's is a handle on it.
    const Place& place = machine.places[wrap.memory.place];
    const Type* object = place.isOwnedOnEntry && !contents.bytes ? place.elementType : place.type;
    if (object && object->isUser && wrap.view.borrow->hasDeleter) return false;
    if (isTableOfAddresses(machine, wrap)) return false;
    if (contents.element == Element::Object) return !(sizeOf(read) == 1 && isSizedForIt(machine, wrap, contents));
    // Pixels above 127 turn negative when read as signed.
    if (isImage && contents.element == Element::UInt8 && read == Element::Int8) return true;
    if (isImage && sizeOf(read) == 2 && sizeOf(contents.element) == 2)
      return isFloating(read) != isFloating(contents.element);
    if (readsAs(contents.element, read) || (!isImage && unpacksPixels(contents.element, wrap.view))) return false;
    const bool countsBytes = count && contents.bytes && machine.solver.areEqual(*count, *contents.bytes);
    if (contents.isRaw) return countsBytes && !(wrap.namesType && contents.element == Element::Char);
    // Reinterpreting is deliberate when one side is bytes, and the shape is rescaled to match.
    const bool isRescaled =
        (sizeOf(read) == 1 || sizeOf(contents.element) == 1) && isSizedForIt(machine, wrap, contents);
    if (wrap.namesType && isRescaled) return false;
    const bool isFlatBytes = sizeOf(read) == 1 && (!wrap.view.shape || withoutOnes(*wrap.view.shape).size() <= 1);
    if (!isFlatBytes) return true;
    return count && contents.bytes && machine.solver.areEqual(*count * sizeOf(contents.element), *contents.bytes);
  }

  void reportWrap(const Machine& machine, const Wrap& wrap, const Contents& contents) {
    const std::string_view read = nameOf(elementOf(wrap.view));
    Finding finding{"tensor-dtype-mismatch", wrap.view.borrow->site, ""};
    if (contents.element == Element::Object) {
      finding.message =
          llvm::formatv("{0} holds objects that point to their data, but is read as {1}", contents.owner, read);
    } else if (wrap.namesType) {
      finding.message = llvm::formatv("{0} holds {1}, but the {2} reads it as {3}", contents.owner,
                                      nameOf(contents.element), wrap.view.family->noun, read);
    } else {
      finding.message = llvm::formatv("{0} holds {1}, but with no dtype it is read as {2}", contents.owner,
                                      nameOf(contents.element), read);
      finding.notes.push_back(
          {finding.location, llvm::formatv("name the dtype for {0}, and convert the tensor if floats are wanted",
                                           nameOf(contents.element))});
      finding.remedy = {Remedy::Kind::NameDtype};
    }
    const Location allocation = machine.places[wrap.memory.place].location;
    if (allocation != finding.location) finding.notes.push_back({allocation, "the memory is allocated here"});
    machine.journal.report(std::move(finding));
  }
};

}  // namespace

std::unique_ptr<Observer> makeDtypeCheck() { return std::make_unique<DtypeCheck>(); }

}  // namespace tensor_tidy
