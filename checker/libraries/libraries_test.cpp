#include <gmock/gmock.h>
#include <llvm/ADT/Twine.h>

#include <set>

#include "checker/libraries/descriptor.h"
#include "checker/libraries/torch/operators.h"

namespace tensor_tidy {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const Type kInteger = [] {
  Type type;
  type.kind = Type::Kind::Integer;
  return type;
}();
const Type kPointer = [] {
  Type type;
  type.kind = Type::Kind::Pointer;
  return type;
}();

/// The parameters of the rows that match, in the order in which they are tried.
std::vector<std::string> matches(const Rows& rows, llvm::StringRef scope, llvm::StringRef name,
                                 std::initializer_list<const Type*> parameters) {
  Function function;
  function.scope = scope;
  function.name = name;
  function.result = &kInteger;
  for (const Type* type : parameters) function.parameters.push_back({"", type});
  std::vector<std::string> found;
  RowIndex(rows).anyFor(function, [&](const Row& row) {
    found.push_back((row.scopes + " " + row.names + " " + row.parameters).str());
    return false;
  });
  return found;
}

TEST(Rows, MatchByScopeNameAndParameters) {
  const Rows rows{{"::", "take operator new", "integer"}};
  EXPECT_THAT(matches(rows, "", "take", {&kInteger}), testing::SizeIs(1));
  EXPECT_THAT(matches(rows, "", "operator new", {&kInteger}), testing::SizeIs(1));
  EXPECT_THAT(matches(rows, "pool", "take", {&kInteger}), IsEmpty());
  EXPECT_THAT(matches(rows, "", "take", {}), IsEmpty());
  EXPECT_THAT(matches(rows, "", "take", {&kPointer}), IsEmpty());
  EXPECT_THAT(matches(rows, "", "take", {&kInteger, &kInteger}), IsEmpty());
}

TEST(Rows, TheMostExactComesFirstInAnyOrder) {
  Rows rows{{"a::...", "...", "..."},  {"a::b", "...", "..."},  {"a::b", "ta...", "..."},
            {"a::...", "take", "..."}, {"a::b", "take", "any"}, {"a::b", "take", "integer"}};
  for (int turn = 0; turn < 2; ++turn, std::ranges::reverse(rows)) {
    EXPECT_THAT(matches(rows, "a::b", "take", {&kInteger}),
                ElementsAre("a::b take integer", "a::b take any", "a::... take ...", "a::b ta... ...", "a::b ... ...",
                            "a::... ... ..."));
  }
}

TEST(Rows, FlawsAreNamed) {
  const Rows twice{{"a", "f g", "any"}, {"a", "g", "any"}};
  EXPECT_THAT(RowIndex(twice).flaws(), ElementsAre(HasSubstr("a::g(any) has two rows")));
  const Rows lacking{{"a", "f", "pointer, ...", Effect{Effect::Kind::Frees, 1}}};
  EXPECT_THAT(RowIndex(lacking).flaws(), ElementsAre(HasSubstr("names an argument that it may lack")));
}

TEST(Descriptors, HaveNoFlaws) {
  for (const LibraryDescriptor& library : libraryDescriptors())
    EXPECT_THAT(RowIndex(library.rows).flaws(), IsEmpty()) << library.name.str();
  EXPECT_EQ(identityOf(Library::LibTorch).name, "LibTorch");
}

TEST(TensorOperators, AreListedOnce) {
  std::set<llvm::StringRef> seen;
  for (const libtorch::OperatorRow& row : libtorch::operatorTable()) {
    for (const llvm::StringRef name : wordsOf(row.names)) EXPECT_TRUE(seen.insert(name).second) << name.str();
  }
}

TEST(TensorOperators, SchemasSayWhatIsAliasedAndWritten) {
  using libtorch::Schema;
  EXPECT_FALSE(Schema("a comment").exists);
  EXPECT_EQ(Schema("aten::add.Tensor(Tensor self, Tensor other, *, Scalar alpha=1) -> Tensor").aliased, std::nullopt);
  EXPECT_EQ(Schema("aten::permute(Tensor(a) self, int[] dims) -> Tensor(a)").aliased, 0U);
  EXPECT_EQ(Schema("aten::chunk(Tensor(a -> *) self, int chunks, int dim=0) -> Tensor(a)[]").aliased, 0U);
  const Schema out(
      "aten::max.dim_max(Tensor self, int dim, *, Tensor(a!) max, Tensor(b!) max_values) -> (Tensor(a!) values, "
      "Tensor(b!) indices)");
  EXPECT_TRUE(out.writes);
  EXPECT_EQ(out.aliased, 1U);
  EXPECT_FALSE(Schema("aten::t(Tensor(a) self) -> Tensor(a)").writes);
}

}  // namespace
}  // namespace tensor_tidy
