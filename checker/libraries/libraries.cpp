#include "checker/libraries/libraries.h"

namespace tensor_tidy {
namespace {

/// The standard library also models any class that another library calls a container, a smart pointer or a span, so it
/// comes last.
std::vector<LibraryDescriptor>& descriptorList() {
  static std::vector<LibraryDescriptor> list{describeLibTorch(), describeOpenCv(),   describeOnnxRuntime(),
                                             describeOpenVino(), describeCRuntime(), describeStandardLibrary()};
  return list;
}

std::vector<std::pair<llvm::StringRef, SiteKind>> tellingSites() {
  std::vector<std::pair<llvm::StringRef, SiteKind>> names;
  for (const LibraryDescriptor& library : descriptorList()) {
    for (const Row& row : library.rows) {
      for (const llvm::StringRef name : wordsOf(row.isNameTelling ? row.names : "")) names.emplace_back(name, row.site);
    }
  }
  return names;
}

/// Whether the operand is text that spells a dtype or a device, or was made from such text.
bool isDescription(const Machine& machine, const Value& operand) {
  const auto* address = std::get_if<Pointer>(&operand);
  if (!address || address->isNull()) return false;
  const auto describes = [&](ReasonId reason) {
    return machine.symbols.reasons[reason].kind == Reason::Kind::Description;
  };
  const Value held = machine.memory.peek(address->place);
  if (const auto* unknown = std::get_if<Unknown>(&held)) return describes(unknown->reason);
  const auto* span = std::get_if<Span>(&held);
  const Pointer* characters = span ? &span->data : std::get_if<Pointer>(&held);
  const PlaceId buffer = characters ? characters->place : ownedBy(held);
  return !viewIn(held) && describes(machine.places[buffer].initial.reason);
}

class DescribedLibraries final : public LibraryModel {
 public:
  explicit DescribedLibraries(ModelFiles& models) {
    for (const LibraryDescriptor& descriptor : libraryDescriptors()) {
      libraries_.push_back({descriptor, RowIndex(descriptor.rows), wordsOf(descriptor.scopes),
                            descriptor.makeUnit ? descriptor.makeUnit(models) : nullptr});
      for (const ClassRow& row : descriptor.classes) {
        for (const llvm::StringRef name : wordsOf(row.names)) classes_[name] = &row;
      }
      llvm::append_range(commentedScopes_, wordsOf(descriptor.commentedScopes));
    }
  }

  void classify(Type& type) const override {
    if (const ClassRow* row = classes_.lookup(type.name)) {
      type.isSetting |= row->isSetting;
      if (row->element != Element::Unknown) type.element = row->element;
      if (row->role != Type::Role::Plain && !type.arguments.empty()) {
        std::tie(type.role, type.target) = std::pair(row->role, type.arguments[0]);
        type.targetIsConst |= row->holdsConst;
      }
    }
    for (const Entry& library : libraries_) {
      if (library.descriptor.classify) library.descriptor.classify(type);
    }
  }

  bool readsCommentOf(const Function& function) const override {
    return llvm::is_contained(commentedScopes_, function.scope);
  }

  bool notice(const Function& function) override {
    bool isRelevant = isInALibrary(function.scope);
    for (const Entry& library : libraries_) {
      if (library.unit) isRelevant |= library.unit->notice(function);
    }
    return isRelevant;
  }

  bool owns(const Type& type) const override { return type.kind == Type::Kind::Record && isInALibrary(type.name); }

  SiteKind siteOf(const Function& function) const override {
    SiteKind kind = SiteKind::None;
    for (const Entry& library : libraries_) {
      if (library.index.anyFor(function, [&](const Row& row) { return (kind = row.site) != SiteKind::None; })) break;
    }
    return kind;
  }

  std::vector<std::pair<llvm::StringRef, SiteKind>> siteNames() const override { return tellingSites(); }

  std::vector<llvm::StringRef> constants() const override {
    std::vector<llvm::StringRef> names;
    for (const Entry& library : libraries_) llvm::append_range(names, library.descriptor.constants);
    return names;
  }

  bool model(Call& call) override {
    const auto describes = [&](const Argument& operand) { return isDescription(call.machine, operand.value); };
    if (describes(call.object) || llvm::any_of(call.arguments, describes))
      call.machine.blame(Reason::Kind::Description);
    const auto runs = [&](const Row& row) {
      return llvm::all_of(row.action.effects, [&](const Effect& effect) { return apply(effect, call); }) &&
             (!row.action.handler || row.action.handler(call));
    };
    return llvm::any_of(libraries_, [&](const Entry& library) {
      call.unit = library.unit.get();
      return library.index.anyFor(call, runs);
    });
  }

 private:
  struct Entry {
    const LibraryDescriptor& descriptor;
    RowIndex index;
    llvm::SmallVector<llvm::StringRef> scopes;
    std::unique_ptr<LibraryUnit> unit;
  };

  bool isInALibrary(llvm::StringRef name) const {
    return llvm::any_of(libraries_, [&](const Entry& library) {
      return llvm::any_of(library.scopes, [&](llvm::StringRef scope) { return coversScope(scope, name); });
    });
  }

  std::deque<Entry> libraries_;
  llvm::StringMap<const ClassRow*> classes_;
  std::vector<llvm::StringRef> commentedScopes_;
};

}  // namespace

llvm::ArrayRef<LibraryDescriptor> libraryDescriptors() { return descriptorList(); }

llvm::ArrayRef<Library> packagedLibraries() {
  static const std::vector<Library> kPackaged = [] {
    std::vector<Library> packaged;
    for (const auto [index, descriptor] : llvm::enumerate(descriptorList())) {
      if (!descriptor.headers.main.empty()) packaged.push_back(static_cast<Library>(index + 1));
    }
    return packaged;
  }();
  return kPackaged;
}

llvm::ArrayRef<llvm::StringRef> tellingSiteNames() {
  static const std::vector<llvm::StringRef> kNames = [] {
    const auto sites = tellingSites();
    const auto names = llvm::make_first_range(sites);
    return std::vector<llvm::StringRef>(names.begin(), names.end());
  }();
  return kNames;
}

bool isLibraryNamespace(llvm::StringRef name) {
  return llvm::any_of(descriptorList(), [&](const LibraryDescriptor& library) {
    return llvm::any_of(wordsOf(library.scopes),
                        [&](llvm::StringRef scope) { return scope.split("::").first == name; });
  });
}

LibraryIdentity identityOf(Library library) {
  const LibraryDescriptor& descriptor = descriptorList()[static_cast<std::size_t>(library) - 1];
  return {descriptor.name, descriptor.headers, descriptor.installation};
}

void addLibrary(LibraryDescriptor descriptor) {
  descriptorList().insert(descriptorList().end() - 1, std::move(descriptor));
}

std::vector<std::unique_ptr<LibraryModel>> makeLibraries(ModelFiles& models) {
  std::vector<std::unique_ptr<LibraryModel>> libraries;
  libraries.push_back(std::make_unique<DescribedLibraries>(models));
  return libraries;
}

}  // namespace tensor_tidy
