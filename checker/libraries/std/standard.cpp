#include "checker/libraries/std/standard.h"

#include "checker/libraries/libraries.h"

namespace tensor_tidy::standard {
namespace {

bool compareTypes(Call& call) {
  const std::optional<std::string>&left = call.memory[call.self].text, &right = call.memory[call.place(0)].text;
  return !left || !right || call.returns(Poly((left == right) == call.is("operator==")));
}

void classify(Type& type) {
  if (type.arguments.empty()) return;
  const auto isOneOf = [&](Names names) { return llvm::is_contained(names, type.name); };
  const Type* first = type.arguments[0];
  // vector<bool> packs its elements into bits.
  if (type.role == Type::Role::Sequence && first->isBool() && isUnder(type.name, "std"))
    std::tie(type.role, type.target) = std::pair(Type::Role::Plain, nullptr);
  if (isOneOf({"std::unique_ptr", "std::shared_ptr"}) && first->kind == Type::Kind::Array && first->name.empty())
    type.target = first->target;
  if (isOneOf({"std::map", "std::unordered_map"}) && !type.arguments.back()->arguments.empty())
    std::tie(type.role, type.target) = std::pair(Type::Role::Map, type.arguments.back()->arguments[0]);
  // These wrap a pointer or another iterator.
  const bool reversesRange = isReversed(type) && first->name.find("_tree_") == std::string::npos;
  if (first->target && (isOneOf({"__gnu_cxx::__normal_iterator", "std::__wrap_iter"}) || reversesRange)) {
    std::tie(type.role, type.target, type.targetIsConst) =
        std::tuple(Type::Role::Iterator, first->target, first->targetIsConst);
  }
}

/// Nothing says that this is the last reference, so it is taken not to be.
bool countDown(Call& call) {
  noteGuess(call.machine);
  const bool returnsOld = call.is("fetch_sub") || (call.is("operator--") && call.size() == 1);
  return call.returns(call.solver.fresh({returnsOld ? 2 : 1, INT64_MAX}));
}

bool transferBytes(Call& call) { return call.transfersBytes(0, call.number(1), call.is("read")); }
bool returnSelf(Call& call) { return call.isConstructor() || !call.hasSelf() || call.returnsSelf(); }

/// A stream that is given the text of a dtype holds such text.
bool print(Call& call) {
  if (call.machine.symbols.reasons[call.memory.reason()].kind == Reason::Kind::Description)
    call.memory.forget(call.place(0));
  call.returned = call.arguments[0].value;
  return true;
}

Rows otherRows() {
  using enum Effect::Kind;
  return {
      {"std::__atomic_base", "fetch_sub operator-- operator-=", "...", countDown},
      {"std::type_info", "operator== operator!=", "any", compareTypes},
      {"std::basic_ostream std::basic_istream", "write read", "pointer, integer", transferBytes},
      {"std::basic_ostream std::allocator", "...", "...", returnSelf},
      {"std::allocator", "(transfer)", "any", returnSelf},
      {"std::basic_istream", "seekg", "...", returnSelf},
      {"std", "operator<<", "std::basic_ostream, any", print},
      {"std::valarray", "(constructor)", "integer", Effect{Owns, kSelf, kNoOperand, {0}}},
      {"std::valarray", "(constructor)", "any, integer", Effect{Owns, kSelf, kNoOperand, {1}}},
      {"std::valarray", "operator[]", "integer", Effect{PointsInto, kSelf, 0}},
      {"std::valarray", "resize", "integer, ...", Effect{Invalidates, kSelf, kNoOperand, {0}}},
      {"std::valarray", "size", "", Effect{Size}},
  };
}

}  // namespace
}  // namespace tensor_tidy::standard

tensor_tidy::LibraryDescriptor tensor_tidy::describeStandardLibrary() {
  using namespace standard;
  using enum Type::Role;
  return {.name = "the standard library",
          .classes = {{"std::vector std::deque std::list std::queue std::stack std::basic_string", Sequence},
                      {"std::unique_ptr", UniqueOwner},
                      {"std::shared_ptr", SharedOwner},
                      {"std::span", Span},
                      {"std::initializer_list std::basic_string_view", Span, /*holdsConst=*/true},
                      {"std::_Rb_tree_iterator std::_Rb_tree_const_iterator std::__detail::_Node_iterator "
                       "std::__detail::_Node_const_iterator",
                       Iterator}},
          .classify = classify,
          .rows = joined({sequenceRows(), rangeRows(), stringRows(), mapRows(), pointerRows(), alternativeRows(),
                          callbackRows(), taskRows(), utilityRows(), otherRows()})};
}
