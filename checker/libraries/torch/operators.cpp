#include "checker/libraries/torch/operators.h"

#include <llvm/ADT/StringExtras.h>

#include "checker/libraries/rows.h"

namespace tensor_tidy::libtorch {
namespace {

// Products and reductions do not look in place, since they are also run to warm up or to time.
constexpr auto kOperators = std::to_array<OperatorRow>({
    {"alias", {Rule::Alias}},
    {"detach data variable_data tensor_data", {Rule::Alias, CutsGraph}},
    {"as_strided", {Rule::AsStrided}},
    {"permute", {Rule::Permute, KeepsStart}},
    {"t", {Rule::MatrixTranspose, KeepsStart}},
    {"mT mH adjoint", {Rule::BatchTranspose, KeepsStart}},
    {"numpy_T matrix_H", {Rule::Reverse, KeepsStart}},
    {"transpose swapaxes swapdims", {Rule::Transpose, KeepsStart}},
    {"movedim moveaxis", {Rule::Move, KeepsStart}},
    {"select", {Rule::Select, TakesPart}},
    {"slice", {Rule::Slice, TakesPart}},
    {"narrow", {Rule::Narrow, TakesPart}},
    {"squeeze", {Rule::Squeeze, KeepsStart}},
    {"unsqueeze", {Rule::Unsqueeze, KeepsStart}},
    {"expand expand_as broadcast_to", {Rule::Expand, KeepsStart}},
    {"diagonal", {Rule::Diagonal}},
    {"unfold", {Rule::Unfold, KeepsStart}},

    {"to toType type_as", {Rule::To, LooksInPlace}},
    {"_cast_Byte _cast_Char _cast_Short _cast_Int _cast_Long _cast_Half _cast_Float _cast_Double", {Rule::Cast}},
    {"cpu", {Rule::ToHost, LooksInPlace}},
    {"cuda", {Rule::ToGpu, LooksInPlace}},
    {"contiguous", {Rule::Contiguous, LooksInPlace}},
    {"clone", {Rule::Clone, LooksInPlace}},
    {"flatten", {Rule::Flatten, LooksInPlace}},
    {"ravel", {Rule::Ravel}},
    {"unflatten", {Rule::Unflatten, LooksInPlace}},
    {"dropout feature_dropout alpha_dropout feature_alpha_dropout", {Rule::Dropout, MayShare}},
    {"reshape reshape_as", {Rule::Reshape, LooksInPlace}},
    {"view view_as", {Rule::View, LooksInPlace}},
    {"_unsafe_view", {Rule::View}},
    {"pin_memory", {Rule::Pin, LooksInPlace}},

    {"empty", {Rule::Make, IsBlank}},
    {"zeros", {Rule::Make, IsBlank | IsBits}},
    {"ones eye", {Rule::Make, IsBits}},
    {"full arange", {Rule::Make, FollowsScalars}},
    {"rand randn linspace logspace scalar_tensor", {Rule::Make}},
    {"randint randperm", {Rule::Make, VariesInType}},
    {"hann_window hamming_window", {Rule::Make, TakesLength}},
    {"empty_like", {Rule::MakeLike, CutsGraph | IsBlank}},
    {"zeros_like", {Rule::MakeLike, CutsGraph | IsBlank | IsBits}},
    {"ones_like", {Rule::MakeLike, CutsGraph | IsBits}},
    {"full_like rand_like randn_like randint_like", {Rule::MakeLike, CutsGraph}},
    {"new_empty", {Rule::MakeNew, IsBlank}},
    {"new_zeros", {Rule::MakeNew, IsBlank | IsBits}},
    {"new_ones", {Rule::MakeNew, IsBits}},
    {"new_full", {Rule::MakeNew}},

    {"add sub subtract rsub multiply pow remainder fmod maximum minimum abs neg relu leaky_relu gelu silu clamp clip "
     "clamp_min clamp_max floor ceil round trunc sign square nan_to_num floor_divide addcmul frac hardsigmoid "
     "hardswish mish relu6",
     {Rule::Elementwise}},
    {"mul", {Rule::Elementwise, SavesInputs}},
    {"eq ne lt le gt ge greater less greater_equal less_equal isnan isinf", {Rule::Elementwise, Compares}},
    {"logical_and logical_or logical_xor logical_not", {Rule::Elementwise, Compares | TakesMask}},
    {"div divide true_divide sigmoid tanh exp log log1p log2 log10 sqrt rsqrt sin cos reciprocal erf expm1 tan atan "
     "atan2 asin acos logit addcdiv",
     {Rule::Elementwise, GivesFloats}},
    {"bitwise_and bitwise_or bitwise_xor __and__ __or__ __xor__", {Rule::Elementwise, Bitwise | StoresOperands}},
    {"bitwise_not bitwise_left_shift bitwise_right_shift", {Rule::Elementwise, Bitwise}},
    {"max min", {Rule::Extreme, HasIndices}},
    {"sum mean prod amax amin argmax argmin", {Rule::Reduce}},
    {"any all count_nonzero", {Rule::Reduce, TakesMask}},
    {"cat concat stack", {Rule::Join}},
    {"vstack hstack dstack column_stack outer cross kron", {Rule::Combine}},
    {"dot", {Rule::Combine, SavesInputs}},
    {"index_select gather", {Rule::Pick, GivesContiguous}},
    {"argsort", {Rule::Pick}},
    {"topk", {Rule::Pick, HasIndices | GivesContiguous}},
    {"sort", {Rule::Pick, HasIndices}},
    {"where", {Rule::Choose, TakesMask}},
    {"repeat", {Rule::Repeat, LooksInPlace}},
    {"matmul mm bmm mv linear addmm conv1d conv3d", {Rule::Product, SavesInputs}},
    {"conv2d", {Rule::Convolution, SavesInputs}},
    {"inverse linalg_inv linalg_cholesky cholesky", {Rule::ColumnMajor}},
    {"nonzero", {Rule::ColumnMajor, TakesMask}},
    {"masked_fill", {Rule::MaskedFill, LooksInPlace | TakesMask | StoresOperands}},
    {"softmax log_softmax roll tril triu", {Rule::SameShape, LooksInPlace}},
    {"flip", {Rule::Flip, LooksInPlace}},
    {"max_pool2d avg_pool2d adaptive_avg_pool2d upsample_nearest2d upsample_bilinear2d", {Rule::Resample}},
    {"cumsum", {Rule::Accumulate, LooksInPlace | GivesContiguous}},
    {"cumprod", {Rule::Accumulate, GivesContiguous}},
    {"bincount", {Rule::Bincount}},
    {"bucketize searchsorted", {Rule::Search}},
    {"argwhere multinomial", {Rule::Positions}},
    {"one_hot", {Rule::Positions, TakesLabels}},
    {"isfinite isclose isin signbit", {Rule::Test}},
    {"std var norm", {Rule::Spread}},
    {"take constant_pad_nd rot90 diag pixel_shuffle pixel_unshuffle embedding batch_norm layer_norm group_norm "
     "instance_norm grid_sampler softplus elu hardtanh take_along_dim pad fliplr flipud max_pool1d max_pool3d "
     "avg_pool1d avg_pool3d adaptive_avg_pool1d adaptive_avg_pool3d max_unpool2d max_unpool3d upsample_nearest1d "
     "upsample_nearest3d upsample_linear1d upsample_bicubic2d upsample_trilinear3d",
     {Rule::SameType}},
    {"scatter scatter_add index_add index_fill index_copy lerp", {Rule::SameType, LooksInPlace}},
    {"tile", {Rule::SameType, GivesContiguous}},
    {"index_put", {Rule::SameType, LooksInPlace | StoresOperands}},
    {"masked_select", {Rule::SameType, TakesMask}},
    {"masked_scatter", {Rule::SameType, LooksInPlace | TakesMask}},
    {"kthvalue median mode cummax cummin", {Rule::SameType, HasIndices}},

    {"index operator[]", {Rule::Index, TakesPart}},
    {"tensor", {Rule::Literal}},
    {"sparse_coo_tensor", {Rule::Sparse}},
    {"resize resize_as set sparse_resize resize_as_sparse", {Rule::Resize}},
    {"unbind", {Rule::Unbind, Shares}},
    {"split split_with_sizes chunk tensor_split unsafe_split unsafe_split_with_sizes unsafe_chunk",
     {Rule::Split, Shares}},
    {"meshgrid broadcast_tensors atleast_1d atleast_2d atleast_3d", {Rule::EachOperand, Shares | KeepsStart}},

    {"hsplit vsplit dsplit", {Rule::BySchema, Shares}},
    {"conj positive", {Rule::BySchema, Shares | KeepsStart}},
    {"real view_as_real view_as_complex", {Rule::BySchema, Shares | KeepsStart | ChangesType}},
    {"imag", {Rule::BySchema, Shares | ChangesType}},
    {"sum_to_size einsum cartesian_prod to_dense to_sparse_csr conj_physical dequantize lift flatten_dense_tensors",
     {Rule::BySchema, MayShare | ChangesType}},
    {"copy fill zero", {Rule::BySchema, StoresOperands}},
    {"renorm scatter_reduce", {Rule::BySchema, LooksInPlace}},
    {"nll_loss nll_loss2d nll_loss_nd", {Rule::BySchema, TakesLabels | SavesInputs}},
    {"mse_loss l1_loss smooth_l1_loss huber_loss cross_entropy_loss ctc_loss soft_margin_loss multi_margin_loss "
     "poisson_nll_loss hinge_embedding_loss cosine_embedding_loss margin_ranking_loss triplet_margin_loss "
     "convolution conv_transpose1d conv_transpose2d conv_transpose3d",
     {Rule::BySchema, SavesInputs}},
});

struct Spelling {
  llvm::StringRef symbol;
  llvm::StringRef name;
};

constexpr auto kSpellings = std::to_array<Spelling>({{"+", "add"},
                                                     {"-", "sub"},
                                                     {"*", "mul"},
                                                     {"/", "div"},
                                                     {"%", "remainder"},
                                                     {"&", "bitwise_and"},
                                                     {"|", "bitwise_or"},
                                                     {"^", "bitwise_xor"},
                                                     {"~", "bitwise_not"},
                                                     {"==", "eq"},
                                                     {"!=", "ne"},
                                                     {"<", "lt"},
                                                     {"<=", "le"},
                                                     {">", "gt"},
                                                     {">=", "ge"},
                                                     {"=", "copy_"},
                                                     {"&", "__and__"},
                                                     {"|", "__or__"},
                                                     {"^", "__xor__"}});

/// The alias set of each tensor in a list of arguments or results, such as "a!"; empty for one that has none.
llvm::SmallVector<llvm::StringRef> aliasSetsIn(llvm::StringRef list) {
  llvm::SmallVector<llvm::StringRef> sets;
  for (llvm::StringRef item : llvm::split(list, ", ")) {
    item = item.ltrim("( ");
    if (item.consume_front("Tensor"))
      sets.push_back(item.consume_front("(") ? item.take_front(item.find_first_of(" )")) : "");
  }
  return sets;
}

}  // namespace

llvm::ArrayRef<OperatorRow> operatorTable() { return kOperators; }

TensorOperator operatorNamed(llvm::StringRef name) {
  static const llvm::StringMap<TensorOperator> kByName = [] {
    llvm::StringMap<TensorOperator> all;
    for (const OperatorRow& row : kOperators) {
      for (const llvm::StringRef each : wordsOf(row.names)) all[each] = row.kind;
    }
    return all;
  }();
  return kByName.lookup(name);
}

llvm::StringRef operatorSpelt(llvm::StringRef symbol) {
  const auto* found = std::ranges::find(kSpellings, symbol, &Spelling::symbol);
  return found == kSpellings.end() ? llvm::StringRef() : found->name;
}

llvm::StringRef symbolOf(llvm::StringRef name) {
  const auto* found = std::ranges::find(kSpellings, name, &Spelling::name);
  return found == kSpellings.end() ? llvm::StringRef() : found->symbol;
}

Schema::Schema(llvm::StringRef text) : exists(text.consume_front("aten::")) {
  if (!exists) return;
  const auto [arguments, results] = text.split('(').second.rsplit(") -> ");
  const auto returned = aliasSetsIn(results);
  const auto taken = aliasSetsIn(arguments);
  for (const auto [position, set] : llvm::enumerate(taken)) {
    writes |= set.ends_with("!");
    if (!set.empty() && !aliased && llvm::is_contained(returned, set)) aliased = position;
  }
}

}  // namespace tensor_tidy::libtorch
