// Each test commits one fault against the real libraries, and expects its report.
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include <csetjmp>
#include <cstring>
#include <memory>
#include <sstream>
#include <thread>

#include "runtime/tests/support.h"

// NOLINTBEGIN(bugprone-*,performance-*): faulty on purpose
namespace faults {

using torch::from_blob;
using torch::Tensor;

TEST(Overrun, ShapeStridesAndOffset) {
  std::vector<float> values(12);
  EXPECT_TENSORSAN_REPORT("buffer-overrun", from_blob(values.data(), {13}));
  EXPECT_TENSORSAN_REPORT("buffer-overrun", from_blob(values.data(), {3, 4}, {16, 1}));
  EXPECT_TENSORSAN_REPORT("buffer-overrun", from_blob(values.data() + 1, {12}));
  EXPECT_TENSORSAN_REPORT("buffer-overrun", at::for_blob(values.data(), {12}).storage_offset(1).make_tensor());
}

TEST(Overrun, NullGlobalStackAndMapping) {
  static float global[8];
  float local[8] = {};
  EXPECT_TENSORSAN_REPORT("buffer-overrun", from_blob(cv::Mat().data, {2, 2}));
  EXPECT_TENSORSAN_REPORT("buffer-overrun", from_blob(global, {9}));
  EXPECT_TENSORSAN_REPORT("buffer-overrun", from_blob(local, {4096}));
  // A hole that no other mapping of this process could fill.
  constexpr size_t kHole = size_t{1} << 30;
  auto* pages = static_cast<char*>(mmap(nullptr, 4096 + kHole, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  munmap(pages + 4096, kHole);
  EXPECT_TENSORSAN_REPORT("buffer-overrun", from_blob(pages, {1025}));
}

TEST(Overrun, StillSharesItsBuffer) {
  std::vector<float> values(4);
  Tensor wide;
  EXPECT_TENSORSAN_REPORT("buffer-overrun", wide = from_blob(values.data(), {5}));
  wide.slice(0, 0, 4).fill_(1);
  EXPECT_EQ(values[3], 1);
}

TEST(Overrun, InAThreadWithASmallStack) {
  const auto body = [](void*) -> void* {
    EXPECT_TENSORSAN_REPORT("buffer-overrun", from_blob(std::vector<float>(4).data(), {5}));
    return nullptr;
  };
  // The libraries' thread-local variables take most of it.
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, size_t{64} << 10);
  pthread_t thread;
  if (pthread_create(&thread, &attributes, body, nullptr) != 0) GTEST_SKIP() << "they take all of it";
  pthread_join(thread, nullptr);
}

TEST(Overrun, RawWriteBesideATensor) {
  if (kSanitized) GTEST_SKIP() << "AddressSanitizer ends the process";
  // The first tensors of a size are guarded, and the later ones are not.
  for (int turn = 0; turn < 8; ++turn) {
    EXPECT_TENSORSAN_REPORT("buffer-overrun", torch::empty({20'001}).data_ptr<float>()[20'001] = 1);
    EXPECT_TENSORSAN_REPORT("buffer-overrun", static_cast<char*>(torch::empty({20'001}).data_ptr())[-1] = 0);
  }
}

TEST(OverrunDeathTest, RawWriteBesideATensorThatIsNeverFreed) {
  const auto leak = [] {
    (new Tensor(torch::empty({5})))->data_ptr<float>()[5] = 1;
    std::exit(0);
  };
  EXPECT_EXIT(leak(), testing::ExitedWithCode(1), "past the end of a tensor's storage|heap-buffer-overflow");
}

TEST(Overrun, GreyImageAsColour) {
  cv::Mat image;
  cv::Mat(8, 10, CV_8UC1, cv::Scalar(1)).convertTo(image, CV_32FC3);
  EXPECT_TENSORSAN_REPORT("buffer-overrun", from_blob(image.data, {8, 10, 3}));
}

TEST(Dtype, MatContainerAndAlignment) {
  const cv::Mat bytes(8, 10, CV_8UC3);
  cv::Mat floats(8, 10, CV_32FC1, cv::Scalar(1));
  std::vector<double> doubles(6);
  std::vector<std::vector<int>> nested(3, std::vector<int>(2));
  std::vector<char> packed(64);
  EXPECT_TENSORSAN_REPORT("dtype-mismatch", from_blob(bytes.data, {8, 10, 3}));
  EXPECT_TENSORSAN_REPORT("dtype-mismatch", from_blob(floats.data, {8, 10}, torch::kByte));
  EXPECT_TENSORSAN_REPORT("dtype-mismatch", from_blob(floats.ptr(3), {10}, torch::kInt));
  EXPECT_TENSORSAN_REPORT("dtype-mismatch", from_blob(untyped(doubles.data()), {6}));
  EXPECT_TENSORSAN_REPORT("dtype-mismatch", from_blob(nested.data(), {3, 2}, torch::kInt));
  EXPECT_TENSORSAN_REPORT("dtype-mismatch", from_blob(packed.data() + 1, {4}));
}

TEST(Dtype, TypedPointer) {
  if (!kSanitized) GTEST_SKIP() << "needs the --cxxflags headers";
  int counts[2][3] = {};
  std::array<double, 3> point{};
  EXPECT_TENSORSAN_REPORT("dtype-mismatch", from_blob(counts, {2, 3}));
  EXPECT_TENSORSAN_REPORT("dtype-mismatch", at::from_blob(&point, {3}, {1}));
  EXPECT_TENSORSAN_REPORT("dtype-mismatch", at::for_blob(point.data(), {2}).make_tensor());
  EXPECT_TENSORSAN_REPORT("dtype-mismatch", from_blob(std::unique_ptr<int[]>(new int[4]).get(), {4}));
  float weights[4] = {1, 1, 1, 1};
  EXPECT_TENSORSAN_REPORT("dtype-mismatch", from_blob(weights, {2}, torch::kLong));
}

TEST(Dtype, VectorsTypeIsKnownWhateverItHolds) {
  std::vector<int> labels{4, 0, 70000, 1};
  std::vector<int64_t> tokens{101, 70000, 102, 0};
  std::vector<double> state(16, 1);
  std::vector<cv::Rect> faces(2, {1, 2, 3, 4});
  EXPECT_TENSORSAN_REPORT("dtype-mismatch", from_blob(untyped(labels.data()), {4}));
  EXPECT_TENSORSAN_REPORT("dtype-mismatch", from_blob(untyped(tokens.data()), {4}));
  EXPECT_TENSORSAN_REPORT("dtype-mismatch", from_blob(untyped(state.data()), {16}));
  EXPECT_TENSORSAN_REPORT("dtype-mismatch", from_blob(untyped(state.data()), {4}));
  EXPECT_TENSORSAN_REPORT("dtype-mismatch", from_blob(untyped(faces.data()), {2, 4}));
}

TEST(Layout, TensorOverMat) {
  const cv::Mat image(20, 30, CV_8UC3, cv::Scalar(1, 2, 3));
  EXPECT_TENSORSAN_REPORT("layout-mismatch", from_blob(image.data, {1, 3, 20, 30}, torch::kByte));
  EXPECT_TENSORSAN_REPORT("layout-mismatch", from_blob(image.data, {30, 20, 3}, torch::kByte));
  EXPECT_TENSORSAN_REPORT("layout-mismatch", from_blob(image.data, {1, 20, 30}, torch::kByte));
  EXPECT_TENSORSAN_REPORT("layout-mismatch", from_blob(image.data, {16, 16, 3}, torch::kByte));
  cv::Mat crop;
  crop = image(cv::Rect(2, 2, 8, 6));
  EXPECT_TENSORSAN_REPORT("layout-mismatch", from_blob(crop.data, {6, 8, 3}, torch::kByte));
}

TEST(Layout, ReshapeInPlaceOfPermute) {
  const cv::Mat image(5, 7, CV_8UC3, cv::Scalar(1, 2, 3));
  const Tensor pixels = from_blob(image.data, {5, 7, 3}, torch::kByte).to(torch::kFloat);
  EXPECT_TENSORSAN_REPORT("layout-mismatch", pixels.view({1, 3, 5, -1}));
  EXPECT_TENSORSAN_REPORT("layout-mismatch", pixels.permute({2, 0, 1}).reshape({5, 7, 3}));
  EXPECT_TENSORSAN_REPORT("layout-mismatch", from_blob(image.data, {105}, torch::kByte).reshape({3, 5, 7}));
}

TEST(Layout, TensorOverAFlatCopyOfAMat) {
  const cv::Mat image(6, 8, CV_32FC3, cv::Scalar(1, 2, 3));
  std::vector<float> flat(image.ptr<float>(), image.ptr<float>() + 144);
  EXPECT_TENSORSAN_REPORT("layout-mismatch", from_blob(flat.data(), {3, 6, 8}));
}

TEST(MatOverTensor, TypeLayoutAndSize) {
  const Tensor labels = torch::zeros({6, 8}, torch::kLong), planes = torch::zeros({3, 6, 8});
  const Tensor left = torch::zeros({6, 8}).slice(1, 0, 5);
  EXPECT_TENSORSAN_REPORT("dtype-mismatch", cv::Mat(6, 8, CV_8UC1, labels.data_ptr()));
  EXPECT_TENSORSAN_REPORT("layout-mismatch", cv::Mat(6, 8, CV_32FC3, planes.permute({1, 2, 0}).data_ptr()));
  EXPECT_TENSORSAN_REPORT("layout-mismatch", cv::Mat(6, 5, CV_32FC1, left.data_ptr()));
  EXPECT_TENSORSAN_REPORT("buffer-overrun", cv::Mat(6, 8, CV_32FC4, planes.data_ptr()));
}

TEST(MatOverTensor, OutlivesIt) {
  const cv::Mat mask(6, 8, CV_32FC1, torch::ones({6, 8}).data_ptr());
  EXPECT_EQ(mask.rows, 6);
  EXPECT_TENSORSAN_REPORT("dangling-buffer", cv::sum(mask));
}

TEST(Copy, BetweenTensorAndMat) {
  const Tensor planes = torch::zeros({3, 6, 8}), scores = torch::zeros({12, 8});
  cv::Mat image(6, 8, CV_32FC3, cv::Scalar(1, 2, 3)), map(12, 8, CV_32FC1);
  EXPECT_TENSORSAN_REPORT("layout-mismatch", std::memcpy(planes.data_ptr(), image.data, planes.nbytes()));
  EXPECT_TENSORSAN_REPORT("dtype-mismatch", std::memcpy(map.data, scores.data_ptr(), scores.numel()));
  cv::Mat bytes(12, 8, CV_8UC1);
  EXPECT_TENSORSAN_REPORT("dtype-mismatch", std::memcpy(bytes.data, scores.data_ptr(), bytes.total()));
  const Tensor column = scores.select(1, 1);
  std::vector<float> flat(12);
  EXPECT_TENSORSAN_REPORT("layout-mismatch",
                          std::memmove(untyped(flat.data()), column.data_ptr<float>(), column.nbytes()));
  std::ostringstream out;
  EXPECT_TENSORSAN_REPORT("layout-mismatch", out.write(reinterpret_cast<char*>(column.data_ptr<float>()), 48));
}

template <typename... Types>
void copySlicesOf() {
  const auto copy = [](auto zero) {
    using T = decltype(zero);
    const Tensor left = torch::empty({8, 8}, c10::CppTypeToScalarType<T>::value).slice(1, 0, 4);
    T flat[32];
    EXPECT_TENSORSAN_REPORT("layout-mismatch", copyBytes(flat, left.data_ptr<T>(), sizeof flat));
#if __has_include(<ATen/ops/sym_numel.h>)
    const Tensor right = torch::empty({8, 8}, left.options()).slice(1, 4);
    EXPECT_TENSORSAN_REPORT("layout-mismatch", copyBytes(flat, right.const_data_ptr<T>(), sizeof flat));
#endif
  };
  (copy(Types()), ...);
}

TEST(Copy, OfASliceThroughEachTypeOfPointer) {
  copySlicesOf<bool, int8_t, int16_t, float, at::Half, at::BFloat16, c10::complex<float>>();
}

Tensor dangling(int64_t count) { return from_blob(std::vector<float>(count, 1).data(), {count}); }

TEST(Dangling, ShowsTheOldContents) {
  // AddressSanitizer keeps its own notes in the first eight bytes.
  const int64_t first = kSanitized ? 2 : 0;
  const Tensor read = dangling(2000 + first).slice(0, first), written = dangling(4 + first).slice(0, first);
  EXPECT_TENSORSAN_REPORT("dangling-buffer", EXPECT_EQ(total(read), 2000));
  EXPECT_TENSORSAN_REPORT("dangling-buffer", written.add_(1));
  EXPECT_EQ(total(read) + total(written), 2008);
}

TEST(Dangling, GetsItsOwnPointerBack) {
  if (kSanitized) GTEST_SKIP() << "AddressSanitizer would end the process at the next copy";
  auto values = std::make_unique<float[]>(4);
  const Tensor view = from_blob(values.get(), {4});
  const void* before = view.data_ptr();
  values.reset();
  EXPECT_TENSORSAN_REPORT("dangling-buffer", total(view));
  EXPECT_EQ(view.data_ptr(), before);
}

TEST(Dangling, PointerIsWrappedAgainOrKept) {
  const Tensor rewrapped = from_blob(dangling(8).data_ptr<float>() + 2, {6});
  const volatile float* kept = dangling(8).data_ptr<float>();
  EXPECT_TENSORSAN_REPORT("dangling-buffer", EXPECT_EQ(total(rewrapped), 6));
  EXPECT_TENSORSAN_REPORT("dangling-buffer", EXPECT_EQ(kept[7] + 0, 1));
}

TEST(Dangling, HandedToTheKernel) {
  static constexpr size_t kBytes = 1 << 16;
  std::FILE* file = std::tmpfile();
  const auto withDead = [](auto transfer) {
    const Tensor dead = dangling(kBytes / sizeof(float));
    EXPECT_TENSORSAN_REPORT("dangling-buffer", EXPECT_EQ(static_cast<size_t>(transfer(dead.data_ptr())), kBytes));
  };
  withDead([&](void* data) { return std::fwrite(data, 1, kBytes, file); });
  withDead([&](void* data) { return write(fileno(file), data, kBytes); });
  withDead([&](void* data) {
    const iovec whole{data, kBytes};
    return writev(fileno(file), &whole, 1);
  });
  withDead([&](void* data) { return pread(fileno(file), data, kBytes, 0); });
  std::fclose(file);
}

TEST(Dangling, ReadByAThreadThatBlocksSignals) {
  const Tensor dead = dangling(4);
  EXPECT_TENSORSAN_REPORT("dangling-buffer", inThreadWithoutSignals([&] { total(dead); }));
}

sigjmp_buf recovery;

TEST(Dangling, OwnFaultHandlerKeepsWorking) {
  const Tensor orphan = dangling(4);
  const auto previous = std::signal(SIGSEGV, [](int) { siglongjmp(recovery, 1); });
  auto* guard = static_cast<volatile char*>(mmap(nullptr, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  if (sigsetjmp(recovery, 1) == 0) {
    *guard = 1;
    ADD_FAILURE() << "the write did not fault";
  }
  EXPECT_TENSORSAN_REPORT("dangling-buffer", total(orphan));
  std::signal(SIGSEGV, previous == SIG_IGN ? SIG_IGN : SIG_DFL);
}

TEST(Dangling, FreedAlsoWhenTheSizeIsAllocatedAgain) {
  const Tensor view = from_blob(std::vector<float>(64, 1).data(), {8, 8}).t().detach();
  const std::vector<float> successor(64, 2);
  EXPECT_TENSORSAN_REPORT("dangling-buffer", total(view));
}

TEST(Dangling, Reallocated) {
  void* block = std::calloc(4, sizeof(float));
  const Tensor grown = from_blob(block, {4});
  block = untyped(std::realloc(block, 20));
  EXPECT_TENSORSAN_REPORT("dangling-buffer", total(grown));
  std::free(block);
}

TEST(DanglingDeathTest, UnmappedCrashesAsItWouldHave) {
  void* pages = mmap(nullptr, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  const Tensor mapped = from_blob(pages, {16});
  const auto read = [&] {
    munmap(pages, 4096);
    // Nothing else can then be mapped there.
    syscall(SYS_mmap, pages, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
    total(mapped);
  };
  EXPECT_DEATH(read(), "dangling-buffer: .* was unmapped");
}

TEST(Dangling, ReadByAPoolOfThreads) {
  const Tensor large = from_blob(cv::Mat(1024, 1024, CV_32F).data, {1024, 1024});
  EXPECT_TENSORSAN_REPORT("dangling-buffer", total(large * 2));
}

TEST(Dangling, KeptByAutograd) {
  const Tensor weight = torch::ones({4}, torch::requires_grad());
  const Tensor loss = (from_blob(std::vector<float>(4, 1).data(), {4}) * weight).sum();
  EXPECT_TENSORSAN_REPORT("dangling-buffer", loss.backward());
}

Tensor overLocal() {
  float local[4] = {1, 2, 3, 4};
  return from_blob(local, {4});
}

TEST(Dangling, LocalOfAFunctionOrThreadThatEnded) {
  const Tensor returned = overLocal();
  EXPECT_TENSORSAN_REPORT("dangling-buffer", total(returned));
  // AddressSanitizer unmaps a thread's variables, so there the read crashes after its report.
  if (kSanitized) return;
  Tensor fromThread;
  std::thread([&] { fromThread = overLocal(); }).join();
  EXPECT_TENSORSAN_REPORT("dangling-buffer", total(fromThread));
}

TEST(Dangling, LocalOfABlockThatEnded) {
  if (!kSanitized) GTEST_SKIP() << "only AddressSanitizer knows where a block ends";
  Tensor view;
  {
    float local[4] = {};
    view = from_blob(local, {4});
  }
  EXPECT_TENSORSAN_REPORT("dangling-buffer", total(view));
}

TEST(Dangling, BorrowedAfterTheFree) {
  float* stale = std::vector<float>(1000, 1).data();
  EXPECT_TENSORSAN_REPORT("dangling-buffer", total(from_blob(stale, {1000})));
}

TEST(Dangling, BorrowedFromATemporaryString) {
  char* stale = std::ostringstream(std::string(100, 'x')).str().data();
  EXPECT_TENSORSAN_REPORT("dangling-buffer", total(from_blob(stale, {100}, torch::kByte)));
}

TEST(Dangling, CopiedFromATensorThatDied) {
  if (kSanitized) GTEST_SKIP() << "AddressSanitizer ends the process";
  const float* stale = torch::ones({1000}).data_ptr<float>();
  EXPECT_TENSORSAN_REPORT("dangling-buffer", untyped(std::vector<float>(stale, stale + 1000).data()));
}

TEST(Dangling, PointerIsReadAfterItsTensorDied) {
  if (kSanitized) GTEST_SKIP() << "AddressSanitizer ends the process";
  // Late in a run, only buffers of a size whose pointer was taken before are guarded.
  const auto frame = [] { return torch::ones({30'011}).data_ptr<float>(); };
  frame();
  const volatile float* stale = frame();
  EXPECT_TENSORSAN_REPORT("dangling-buffer", EXPECT_EQ(stale[20'000] + 0, 1));
}

TEST(Overwritten, SamplesShareOneBuffer) {
  std::vector<float> row(3);
  std::vector<Tensor> samples;
  for (const float value : {1.F, 2.F}) {
    row.assign(3, value);
    samples.push_back(from_blob(row.data(), {3}));
  }
  EXPECT_TENSORSAN_REPORT("overwritten-buffer", torch::stack(samples));
  EXPECT_TENSORSAN_REPORT("overwritten-buffer", torch::cat(samples));
  EXPECT_TENSORSAN_REPORT("overwritten-buffer", samples[1] - samples[0]);
}

TEST(Deleter, WrongFamilyWrongMemoryAndSecondOwner) {
  if (kSanitized) GTEST_SKIP() << "AddressSanitizer ends the process";
  const auto freeIt = [](void* data) { std::free(data); };
  float local[4];
  EXPECT_TENSORSAN_REPORT("bad-deleter", from_blob(new float[4], {4}, freeIt));
  EXPECT_TENSORSAN_REPORT("bad-deleter", from_blob(local, {4}, freeIt));
  const auto deleteIt = [](void* data) { delete[] static_cast<float*>(data); };
  EXPECT_TENSORSAN_REPORT("bad-deleter", from_blob(std::make_unique<float[]>(4).get(), {4}, deleteIt));
  auto owner = std::make_unique<float[]>(4);
  Tensor second = from_blob(owner.get(), {4}, deleteIt);
  owner.reset();
  EXPECT_TENSORSAN_REPORT("bad-deleter", second.reset());
}

TEST(DeleterDeathTest, TakesTheElementsForTheirOwner) {
  if (kSanitized) GTEST_SKIP() << "AddressSanitizer reports it";
  using Owner = std::vector<float>;
  Owner values(6, 1);
  EXPECT_DEATH(from_blob(values.data(), {6}, [](void* data) { static_cast<Owner*>(data)->~Owner(); }),
               "TensorSanitizer: bad-deleter");
}

TEST(ReadonlyDeathTest, InPlaceOnAConstant) {
  static const float kTable[4] = {1, 2, 3, 4};
  EXPECT_DEATH(from_blob(const_cast<float*>(kTable), {4}).div_(2), "TensorSanitizer: readonly-write");
}

TEST(IValue, WrongConversions) {
  const c10::IValue tensor = torch::ones({1}), pair = c10::ivalue::Tuple::create(tensor, tensor);
  EXPECT_TENSORSAN_REPORT("ivalue-mismatch", pair.toTensor());
  EXPECT_TENSORSAN_REPORT("ivalue-mismatch", tensor.toTuple());
  EXPECT_TENSORSAN_REPORT("ivalue-mismatch", tensor.toInt());
  EXPECT_TENSORSAN_REPORT("ivalue-mismatch", pair.toTupleRef().elements().at(2));
}

/// The first line of the report that `statement` causes before it throws.
template <typename Statement>
std::string reportOf(const Statement& statement) {
  static std::string line;
  line.clear();
  tensorsan_set_report_handler([](const char*, const char* text, const char*, int) {
    line.assign(text, std::strcspn(text, "\n"));
    return true;
  });
  EXPECT_ANY_THROW(statement());
  tensorsan_set_report_handler(tensorsan::gtest::onReport);
  return line.substr(line.find("mismatch: ") + std::strlen("mismatch: "));
}

TEST(IValue, ReportNamesTheStructure) {
  const c10::IValue list = c10::List<int64_t>({1}), nested = c10::ivalue::Tuple::create(torch::ones({1}), list);
  const std::string holds = "() is called on an IValue that holds ", type = "Tuple[Tensor, List[int]]";
  EXPECT_EQ(reportOf([&] { nested.toTensor(); }), "toTensor" + holds + type);
  EXPECT_EQ(reportOf([&] { nested.toGenericDict(); }), "toGenericDict" + holds + (kSanitized ? type : "Tuple"));
  EXPECT_EQ(reportOf([&] { list.toDouble(); }),
            "toDouble" + holds + (kSanitized ? "List[int]" : "another kind of value"));
}

// Tensor objects are held only early in a run, so the runner's tests give this one a process of its own.
TEST(Shape, DISABLED_OutlivesItsTensor) {
  const Tensor flat = torch::ones({6});
  const torch::IntArrayRef sizes = torch::ones({2, 3}).sizes();
  EXPECT_TENSORSAN_REPORT("dangling-shape", flat.view(sizes));
  EXPECT_TENSORSAN_REPORT("dangling-shape", torch::ones(sizes.slice(1)));
}

TEST(ShapeDeathTest, OutlivesItsVector) {
  if (!kSanitized) GTEST_SKIP() << "needs AddressSanitizer";
  const torch::IntArrayRef shape = *std::make_unique<std::vector<int64_t>>(2, 3);
  EXPECT_DEATH(torch::zeros(shape), "TensorSanitizer: dangling-shape");
}

TEST(LimitDeathTest, RawPointerTakenBeforeTheFreeIsLeftToAsan) {
  if (!kSanitized) GTEST_SKIP() << "needs AddressSanitizer";
  const float* stale = from_blob(std::vector<float>(4, 1).data(), {4}).data_ptr<float>();
  EXPECT_DEATH(std::printf("%f", stale[0]), "AddressSanitizer: heap-use-after-free");
}

// The runner's tests run these, and look at which fail.
TEST(Integration, DISABLED_Unexpected) { from_blob(nullptr, {1}); }
TEST(Integration, DISABLED_Missing) { EXPECT_TENSORSAN_REPORT("buffer-overrun", torch::ones({1})); }
TEST(Integration, Expected) { EXPECT_TENSORSAN_REPORT("buffer-overrun", from_blob(nullptr, {1})); }

}  // namespace faults
// NOLINTEND(bugprone-*,performance-*)
