// Small correct programs of the kinds that users write, which come close to a fault. Any report fails the test.
#include <sys/mman.h>
#include <ucontext.h>

#include <cfenv>
#include <cstring>
#include <deque>
#include <future>
#include <memory_resource>
#include <numeric>
#include <sstream>

#include "runtime/tests/support.h"

namespace programs {

using torch::from_blob;
using torch::Tensor;

constexpr int kRows = 24, kCols = 32, kPixels = kRows * kCols;

/// Smooth within each channel, like a photograph.
float shade(int row, int col, int channel) {
  return static_cast<float>(100 + 30 * channel + 50 * std::sin(row / 3.0 + channel) * std::cos(col / 4.0));
}

cv::Mat photo() {
  cv::Mat image(kRows, kCols, CV_8UC3);
  for (int i = 0; i < kPixels * 3; ++i) image.data[i] = static_cast<uchar>(shade(i / 3 / kCols, i / 3 % kCols, i % 3));
  return image;
}

double total(const cv::Mat& image) { return cv::sum(image.reshape(1))[0]; }
using ::total;

TEST(Preprocessing, LetterboxNormaliseAndPermute) {
  cv::Mat canvas(40, 40, CV_8UC3, cv::Scalar::all(114)), input;
  cv::resize(photo(), canvas(cv::Rect(0, 0, 40, 30)), {40, 30});
  cv::cvtColor(canvas, canvas, cv::COLOR_BGR2RGB);
  canvas.convertTo(input, CV_32F);
  const Tensor planes = from_blob(input.data, {1, 40, 40, 3}).permute({0, 3, 1, 2});
  EXPECT_EQ(total(planes.reshape({3, 40, 40})), total(canvas));
  EXPECT_EQ(total(planes.contiguous().view({3, -1}).t().reshape({40, 40, 3})), total(canvas));
  EXPECT_EQ(total(from_blob(input.data, {4800}).view({40, 40, 3})), total(canvas));
}

TEST(Preprocessing, BatchIsFilledThroughHeadersOverItsPlanes) {
  const Tensor batch = torch::empty({2, 3, kRows, kCols}, torch::kByte);
  for (int sample = 0; sample < 2; ++sample) {
    std::vector<cv::Mat> planes(3);
    for (int i = 0; i < 3; ++i) planes[i] = cv::Mat(kRows, kCols, CV_8U, batch[sample][i].data_ptr());
    cv::split(photo(), planes);
  }
  EXPECT_EQ(total(batch), 2 * total(photo()));
}

TEST(Preprocessing, BatchIsFilledByCopiesOfImagesAndRows) {
  const cv::Mat image = photo(), crop = image(cv::Rect(0, 0, 8, 6));
  const Tensor batch = torch::empty({3, kRows, kCols, 3}, torch::kByte), patch = torch::empty({6, 8, 3}, torch::kByte);
  for (int i = 0; i < 3; ++i) std::memcpy(batch[i].data_ptr(), image.data, batch[i].nbytes());
  for (int row = 0; row < 6; ++row) std::memcpy(patch[row].data_ptr<uint8_t>(), crop.ptr(row), 24);
  const Tensor last =
      torch::empty({1, 3, kRows, kCols}, torch::dtype(torch::kByte).memory_format(at::MemoryFormat::ChannelsLast));
  std::memcpy(last.data_ptr<uint8_t>(), image.data, last.nbytes());
  EXPECT_EQ(total(batch) + total(patch) + total(last), 4 * total(image) + total(crop));
}

TEST(Preprocessing, MatIsFilledWithPlanesThroughItsPointer) {
  cv::Mat storage(kRows, kCols, CV_32FC3);
  for (int i = 0; i < kPixels * 3; ++i) storage.ptr<float>()[i] = shade(i % kPixels / kCols, i % kCols, i / kPixels);
  const Tensor planes = from_blob(storage.data, {1, 3, kRows, kCols}), copy = torch::empty({3, kRows, kCols});
  std::memcpy(copy.data_ptr(), storage.data, copy.nbytes());
  EXPECT_EQ(copy[2][5][7].item<float>(), shade(5, 7, 2));
  EXPECT_TRUE(from_blob(storage.data, {int64_t{kPixels} * 3}).view({1, 3, kRows, kCols}).equal(planes));
  for (int i = 0; i < 3; ++i) std::fill_n(storage.ptr<float>() + i * kPixels, kPixels, i);
  EXPECT_EQ(total(from_blob(storage.data, {3, kRows, kCols})[2]), 2 * kPixels);
}

TEST(Preprocessing, MatHoldsColumnMajorData) {
  cv::Mat field(kRows, kCols, CV_32F);
  for (int i = 0; i < kPixels; ++i) field.ptr<float>()[i] = shade(i % kRows, i / kRows, 0);
  EXPECT_EQ(from_blob(field.data, {kCols, kRows}).t()[5][7].item<float>(), shade(5, 7, 0));
}

TEST(Preprocessing, MatIsTransposedByStridesOrByOpenCv) {
  cv::Mat weights(3, 5, CV_32F, cv::Scalar(1));
  EXPECT_EQ(total(from_blob(weights.data, {5, 3}, {1, 5})), 15);
  weights = weights.t();
  EXPECT_EQ(total(from_blob(weights.data, {5, 3})), 15);
}

TEST(Preprocessing, Nv12FrameIsWrappedPlaneByPlane) {
  const cv::Mat frame(kRows * 3 / 2, kCols, CV_8U, cv::Scalar(1));
  EXPECT_EQ(total(from_blob(frame.data, {1, kRows, kCols, 1}, torch::kByte)), kPixels);
  EXPECT_EQ(total(from_blob(const_cast<uchar*>(frame.ptr(kRows)), {kRows / 2, kCols / 2, 2}, torch::kByte)),
            kPixels / 2);
}

TEST(Preprocessing, TilesSlideOverAnImage) {
  const cv::Mat image = photo();
  double sum = 0;
  for (int i = 0; i < 12; ++i) {
    const cv::Mat tile = image(cv::Rect(i % 4 * 8, i / 4 * 8, 8, 8));
    sum += total(from_blob(tile.data, {8, 8, 3}, {static_cast<int64_t>(tile.step1()), 3, 1}, torch::kByte));
    sum += total(from_blob(tile.clone().data, {8, 8, 3}, torch::kByte));
  }
  EXPECT_EQ(sum, 2 * total(from_blob(image.data, {3, 8, 4, 8, 3}, torch::kByte)));
}

TEST(Preprocessing, FeaturesGrowRowByRow) {
  cv::Mat features;
  for (int rows = 1; rows < 20; ++rows) {
    features.push_back(cv::Mat(1, 6, CV_32F, cv::Scalar(1)));
    EXPECT_EQ(total(from_blob(features.data, {rows, 6})), 6 * rows);
    EXPECT_EQ(total(from_blob(features.data, {rows, 2, 3})), 6 * rows);
    EXPECT_EQ(total(from_blob(features.data, {int64_t{rows} * 3, 2})), 6 * rows);
  }
}

TEST(Preprocessing, ColourImagesGrowRowByRow) {
  cv::Mat strip;
  for (int rows = 1; rows < 12; ++rows) {
    strip.push_back(cv::Mat(1, 4, CV_8UC3, cv::Scalar::all(1)));
    EXPECT_EQ(total(from_blob(strip.data, {rows, 4, 3}, torch::kByte)), 12 * rows);
    EXPECT_EQ(total(from_blob(strip.data, {int64_t{rows} * 4, 3}, torch::kByte)), 12 * rows);
  }
}

TEST(Preprocessing, OneChannelOfPackedPixels) {
  std::vector<uint32_t> pixels(kPixels, 0x04030201);
  const cv::Mat depth(kRows, kCols, CV_16U, cv::Scalar(0x0201));
  EXPECT_EQ(total(from_blob(pixels.data(), {kRows, kCols}, {int64_t{kCols} * 4, 4}, torch::kByte)), kPixels);
  EXPECT_EQ(total(from_blob(depth.data + 1, {kRows, kCols}, {int64_t{kCols} * 2, 2}, torch::kByte)), 2 * kPixels);
  EXPECT_EQ(total(from_blob(pixels.data(), {kRows, kCols, 4}, torch::kByte)), 10 * kPixels);
}

TEST(Preprocessing, SpectrumAndFlowHaveTwoChannels) {
  cv::Mat spectrum;
  cv::dft(cv::Mat(4, 6, CV_32F, cv::Scalar(1)), spectrum, cv::DFT_COMPLEX_OUTPUT);
  EXPECT_EQ(total(from_blob(spectrum.data, {4, 6}, torch::kComplexFloat).abs()), 24);
  EXPECT_EQ(total(from_blob(spectrum.data, {2, 4, 6}, {1, 12, 2})), 24);
}

TEST(Preprocessing, FourDimensionalBlob) {
  const cv::Mat blob(std::vector{2, 3, 4, 5}, CV_32F, cv::Scalar(1));
  EXPECT_EQ(total(from_blob(blob.data, {2, 3, 4, 5})) + total(from_blob(blob.data, {3, 4, 5})), 180);
  EXPECT_EQ(total(from_blob(blob.data, {4, 5})) + total(from_blob(blob.data, {6, 20})), 140);
}

TEST(Postprocessing, MasksAndHeatMapsBecomeMats) {
  const Tensor logits = torch::arange(3 * kPixels, torch::kFloat).view({1, 3, kRows, kCols});
  const Tensor labels = logits.argmax(1).squeeze().to(torch::kByte), mask = labels > 0;
  EXPECT_EQ(total(cv::Mat(kRows, kCols, CV_8U, labels.data_ptr())), 2 * kPixels);
  EXPECT_EQ(total(cv::Mat(kRows, kCols, CV_8U, mask.data_ptr())), kPixels);
  EXPECT_EQ(cv::Mat(kRows, kCols, CV_32F, logits.select(1, 1).data_ptr()).at<float>(0, 0), kPixels);
  const Tensor crop = logits[0][0].slice(1, 0, 5);
  EXPECT_EQ(total(cv::Mat(kRows, 5, CV_32F, crop.data_ptr(), crop.stride(0) * sizeof(float))), total(crop));
  const cv::Mat shown = cv::Mat(kRows, kCols, CV_32FC3, logits[0].permute({1, 2, 0}).contiguous().data_ptr()).clone();
  EXPECT_EQ(shown.at<cv::Vec3f>(0, 0)[1], kPixels);
}

TEST(Postprocessing, DetectionsAreReadRowByRow) {
  const Tensor detections = torch::ones({6, 6}), boxes = detections.narrow(1, 0, 4);
  std::vector<cv::Rect2f> rectangles(6);
  for (int i = 0; i < 6; ++i)
    std::memcpy(static_cast<void*>(&rectangles[i]), boxes[i].data_ptr<float>(), sizeof(cv::Rect2f));
  const auto scores = detections.select(1, 0);
  EXPECT_EQ((scores.accessor<float, 1>()[5]), 1);
  std::array<float, 6> firstRow{};
  std::memcpy(firstRow.data(), detections.data_ptr(), sizeof firstRow);
  EXPECT_EQ(total(from_blob(rectangles.data(), {6, 4})) + firstRow[5], 25);
}

TEST(Postprocessing, ColumnMajorResultGoesToAColumnMajorLibrary) {
  const Tensor transposed = torch::arange(6, torch::kDouble).view({2, 3}).t();
  const std::vector<double> columns(transposed.data_ptr<double>(), transposed.data_ptr<double>() + 6);
  EXPECT_EQ(columns[1], 1);
}

TEST(Postprocessing, PointerOutlivesAViewButNotItsStorage) {
  const Tensor output = torch::ones({4, 8});
  const float* row = output[2].contiguous().data_ptr<float>();
  const float* unused = torch::ones({8}).data_ptr<float>();
  EXPECT_EQ(std::accumulate(row, row + 8, 0.F), 8);
  EXPECT_NE(unused, nullptr);
}

TEST(Serialisation, TensorsGoThroughBytes) {
  const Tensor weights = torch::arange(12, torch::kFloat).view({3, 4}), restored = torch::empty({3, 4});
  std::ostringstream out;
  out.write(static_cast<const char*>(weights.data_ptr()), 48);
  out.write(reinterpret_cast<const char*>(weights.t().contiguous().data_ptr<float>()), 48);
  std::string bytes = out.str();
  std::memcpy(restored.data_ptr(), bytes.data(), 48);
  EXPECT_TRUE(restored.equal(from_blob(bytes.data() + 48, {4, 3}).t()));
}

TEST(Serialisation, SamplesAreSentInChunksOfBytes) {
  std::vector<int16_t> samples(1000);
  for (const int64_t chunk : {512, 768, 1024, 2000})
    EXPECT_EQ(total(from_blob(samples.data(), {chunk}, torch::kByte)), 0);
}

TEST(Serialisation, WordsCarryTheBitsOfFloats) {
  const Tensor values = torch::tensor({1.5F, 0.F, -2.F, 1e-3F});
  std::vector<uint32_t> words(4);
  std::memcpy(words.data(), values.data_ptr(), values.nbytes());
  EXPECT_TRUE(from_blob(words.data(), {4}).equal(values));
  const Tensor bits = values.view(torch::kInt).clone();
  EXPECT_TRUE(from_blob(bits.data_ptr(), {4}).equal(values));
}

TEST(Serialisation, FloatsCarryTheBitsOfLabels) {
  const std::array<int32_t, 4> labels{3, 0, 1, 2};
  std::vector<float> column(4);
  std::memcpy(column.data(), labels.data(), sizeof labels);
  EXPECT_EQ(total(from_blob(column.data(), {4}, torch::kInt)), 6);
}

TEST(Serialisation, CastAsksForTheBitsOfFloats) {
  if (!kSanitized) GTEST_SKIP() << "only the --cxxflags headers see the cast";
  std::vector<float> values{1, -1, -2, 3};
  EXPECT_EQ(total(from_blob(reinterpret_cast<int32_t*>(values.data()), {4}, torch::kInt) < 0), 2);
}

TEST(Numbers, UnusualFloatsAreStillFloats) {
  constexpr float kHuge = std::numeric_limits<float>::max(), kNan = std::numeric_limits<float>::quiet_NaN();
  for (const std::array<float, 2> pair :
       {std::array{0.F, 1.F}, {kHuge, 1.F}, {-INFINITY, 1.F}, {kNan, kNan}, {1e-30F, 1e-38F}}) {
    std::vector<float> values(32);
    for (size_t i = 0; i < values.size(); ++i) values[i] = pair[i % 2];
    EXPECT_EQ(from_blob(untyped(values.data()), {16}).numel(), 16);
  }
  std::vector<float> poisoned(16);
  std::memset(poisoned.data(), 0xff, 64);
  EXPECT_EQ(total(from_blob(untyped(poisoned.data()), {16}).isnan()), 16);
}

TEST(Numbers, ValuesNeverCauseAReport) {
  std::vector<float> tiny{1e-44F, 2e-44F, 3e-44F, 4e-44F}, pairs{1e-12F, .5F, 2e-12F, .6F, 3e-12F, .7F, 4e-12F, .8F};
  EXPECT_EQ(from_blob(untyped(tiny.data()), {4}).numel(), 4);
  EXPECT_EQ(from_blob(untyped(pairs.data()), {4}).numel(), 4);
  struct Frame {
    float values[64];
  };
  const auto unwritten = std::make_unique<Frame>();
  const std::vector<int> stale(64, 7);
  std::memcpy(unwritten->values, stale.data(), sizeof(Frame));
  EXPECT_EQ(total(from_blob(untyped(unwritten.get()), {64}).fill_(1)), 64);
}

TEST(Numbers, FloatingPointExceptionsAreLeftAlone) {
  cv::Mat storage(kRows, kCols, CV_32FC3);
  for (int i = 0; i < kPixels * 3; ++i) storage.ptr<float>()[i] = shade(i % kPixels / kCols, i % kCols, i / kPixels);
  std::vector<float> unset(64, std::numeric_limits<float>::signaling_NaN());
  std::feclearexcept(FE_ALL_EXCEPT);
  feenableexcept(FE_ALL_EXCEPT);
  from_blob(unset.data(), {64});
  from_blob(storage.data, {3, kRows, kCols});
  fedisableexcept(FE_ALL_EXCEPT);
  EXPECT_EQ(std::fetestexcept(FE_ALL_EXCEPT), 0);
}

TEST(Memory, ArenaServesBuffersOfSeveralTypes) {
  std::pmr::monotonic_buffer_resource arena(4096);
  std::pmr::vector<float> values(16, 1, &arena);
  std::pmr::vector<int64_t> indices(4, 1, &arena);
  EXPECT_EQ(total(from_blob(values.data(), {16}).index_select(0, from_blob(indices.data(), {4}, torch::kLong))), 4);
  const Tensor workspace = torch::zeros({4096}, torch::kByte);
  EXPECT_EQ(total(from_blob(workspace.data_ptr(), {16, 16})) + total(cv::Mat(8, 8, CV_32FC3, workspace.data_ptr())), 0);
}

TEST(Memory, StagingBytesHoldTokensAndThenScores) {
  std::vector<uint8_t> staging(64);
  from_blob(staging.data(), {16}, torch::kInt).copy_(torch::arange(1, 17));
  EXPECT_EQ(total(from_blob(staging.data(), {12}).fill_(1)), 12);
}

/// Gives out its one block again and again.
class Pool : public cv::MatAllocator {
 public:
  cv::UMatData* allocate(int dims, const int* sizes, int type, void* /*data*/, size_t* steps, cv::AccessFlag flags,
                         cv::UMatUsageFlags usage) const override {
    for (size_t step = CV_ELEM_SIZE(type), i = dims; i-- > 0; step *= sizes[i]) steps[i] = step;
    return cv::Mat::getStdAllocator()->allocate(dims, sizes, type, block.data(), steps, flags, usage);
  }
  bool allocate(cv::UMatData* /*data*/, cv::AccessFlag /*flags*/, cv::UMatUsageFlags /*usage*/) const override {
    return true;
  }
  void deallocate(cv::UMatData* data) const override { cv::Mat::getStdAllocator()->deallocate(data); }

  mutable std::vector<uchar> block = std::vector<uchar>(144);
};

/// As above, but it keeps the books itself, as a pool of pinned memory does.
class OwningPool : public Pool {
 public:
  using Pool::allocate;
  cv::UMatData* allocate(int dims, const int* sizes, int type, void* data, size_t* steps, cv::AccessFlag flags,
                         cv::UMatUsageFlags usage) const override {
    cv::UMatData* shared = Pool::allocate(dims, sizes, type, data, steps, flags, usage);
    shared->currAllocator = this;
    return shared;
  }
};

TEST(Memory, PoolGivesAMatsBlockAnotherUse) {
  Pool pool;
  OwningPool owningPool;
  for (Pool* each : std::array<Pool*, 2>{&pool, &owningPool}) {
    cv::Mat image;
    image.allocator = each;
    image.create(6, 8, CV_8UC3);
    image.release();
    EXPECT_EQ(total(from_blob(each->block.data(), {3, 6, 8}, torch::kByte)), 0);
  }
}

TEST(Memory, RingOfFramesIsRefilledUnderItsTensors) {
  std::array<std::vector<float>, 2> frames{std::vector<float>(4), std::vector<float>(4)};
  std::deque<Tensor> window;
  for (int step = 0; step < 6; ++step) {
    if (window.size() == 2) window.pop_front();
    std::fill_n(frames[step % 2].data(), 4, step);
    window.push_back(from_blob(frames[step % 2].data(), {4}));
    EXPECT_EQ(total(torch::stack({window.front(), window.back()})), step == 0 ? 0 : 8 * step - 4);
  }
}

TEST(Memory, RolloutIsWrappedWholeAndEachStepKeepsItsRow) {
  std::vector<float> rollout(12);
  std::vector<Tensor> steps;
  for (int step = 0; step < 3; ++step) {
    std::fill_n(rollout.begin() + int64_t{step} * 4, 4, step + 1);
    steps.push_back(from_blob(rollout.data(), {3, 4})[step]);
  }
  EXPECT_EQ(total(torch::stack(steps)) + total(steps[2] - steps[0]), 32);
}

TEST(Memory, PointerIsTakenFromEveryFrameOfALongRun) {
  Tensor previous = torch::zeros({1});
  for (int frame = 1; frame < 1500; ++frame) {
    const Tensor current = torch::full({1 + frame % 20}, 1.F);
    const float* values = current.data_ptr<float>();
    ASSERT_EQ(values[frame % 20] + previous.data_ptr<float>()[0], frame > 1 ? 2 : 1);
    previous = current;
  }
}

TEST(Memory, BufferMovesWithItsOwner) {
  std::vector<float> first(4, 1), second(4, 2);
  const Tensor view = from_blob(first.data(), {4});
  first.swap(second);
  const auto owner = std::make_shared<std::vector<float>>(std::move(second));
  first = {};
  EXPECT_EQ(total(view), 4);
}

TEST(Memory, StructsAndThreadLocals) {
  struct State {
    double time = 0;
    float joints[6] = {1, 1, 1, 1, 1, 1};
    int32_t flags = 0;
  };
  static thread_local State perThread;
  std::vector<State> history(5);
  const auto run = [&] { return total(from_blob(perThread.joints, {6})); };
  EXPECT_EQ(run() + std::async(std::launch::async, run).get(), 12);
  EXPECT_EQ(total(from_blob(history[0].joints, {5, 6}, {sizeof(State) / sizeof(float), 1})), 30);
}

TEST(Memory, RecordsLieInAVectorOfWords) {
  std::vector<uint64_t> message(8);
  auto* payload = reinterpret_cast<float*>(message.data());
  std::fill_n(payload, 6, 1.F);
  EXPECT_EQ(total(from_blob(payload, {6})), 6);
}

TEST(Memory, SharedMappingIsRenewedForEachFrame) {
  Tensor latest;
  for (int frame = 0; frame < 3; ++frame) {
    void* pages = mmap(nullptr, 8192, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    latest = from_blob(pages, {2048}, [](void* data) { munmap(data, 8192); }).add_(1);
    EXPECT_EQ(total(latest), 2048);
  }
}

[[gnu::noinline]] double sumAtDepth(int depth, const Tensor& outer) {
  float local[3] = {1, 1, 1};
  auto* sized = static_cast<float*>(alloca((depth + 1) * sizeof(float)));
  std::fill_n(sized, depth + 1, 0.F);
  const Tensor own = from_blob(local, {3});
  const double inner = depth > 0 ? sumAtDepth(depth - 1, own) : 0;
  return inner + total(outer) + total(from_blob(sized, {depth + 1}));
}

TEST(Control, LocalsAreBorrowedAcrossRecursionThreadsAndExceptions) {
  float local[3] = {1, 1, 1};
  const Tensor view = from_blob(local, {3});
  EXPECT_EQ(sumAtDepth(80, view), 243);
  EXPECT_THROW(view.view({2, 2}), std::exception);
  EXPECT_EQ(std::async(std::launch::async, [&] { return sumAtDepth(2, view); }).get(), 9);
}

ucontext_t scheduler, fibre;
Tensor fibresTensor;

void startFibre(std::array<char, 1 << 18>& stack, void (*body)()) {
  getcontext(&fibre);
  fibre.uc_stack = {stack.data(), 0, stack.size()};
  fibre.uc_link = &scheduler;
  makecontext(&fibre, body, 0);
  swapcontext(&scheduler, &fibre);
}

TEST(Control, FibreLendsItsLocalWhileSuspended) {
  if (kSanitized) GTEST_SKIP() << "AddressSanitizer needs to be told of each switch";
  std::array<char, 1 << 18> local;
  const auto onHeap = std::make_unique<decltype(local)>();
  for (auto* stack : {onHeap.get(), &local}) {
    startFibre(*stack, [] {
      float values[2] = {1, 2};
      fibresTensor = from_blob(values, {2});
      swapcontext(&fibre, &scheduler);
      fibresTensor.reset();
    });
    EXPECT_EQ(total(fibresTensor), 3);
    swapcontext(&scheduler, &fibre);
  }
}

[[gnu::noinline]] void lendToFibre(std::array<char, 1 << 18>& stack) {
  float values[2] = {1, 2};
  fibresTensor = from_blob(values, {2});
  startFibre(stack, [] { EXPECT_EQ(total(fibresTensor.add_(1)), 5); });
  EXPECT_EQ(values[0], 2);
  fibresTensor.reset();
}

TEST(Control, FibreOnALocalArrayBorrowsFromADeeperFrame) {
  if (kSanitized) GTEST_SKIP() << "AddressSanitizer needs to be told of each switch";
  std::array<char, 1 << 18> stack;
  lendToFibre(stack);
}

TEST(Model, TrainsOnBorrowedBatches) {
  const Tensor weight = torch::ones({2, 3, 3, 3}, torch::requires_grad());
  for (int step = 0; step < 3; ++step) {
    cv::Mat input;
    photo().convertTo(input, CV_32F, 1.0 / 255);
    const Tensor x = from_blob(input.data, {1, kRows, kCols, 3}).permute({0, 3, 1, 2});
    const Tensor features = torch::avg_pool2d(torch::conv2d(x, weight).relu(), 2);
    torch::upsample_bilinear2d(features, x.sizes().slice(2), false).mean().backward();
  }
  EXPECT_GT(total(weight.grad()), 0);
}

TEST(Model, ScriptResultsAreTestedBeforeTheyAreConverted) {
  torch::jit::Module module("Net");
  module.define("def forward(self, x):\n  return x.view(-1), {'count': x.size(0)}, [x], None\n");
  const auto result = module.forward({from_blob(std::vector<float>(4, 1).data(), {2, 2}).clone()}).toTuple();
  double sum = 0;
  for (const c10::IValue& part : result->elements()) {
    if (part.isTensor()) sum += total(part.toTensor());
    if (part.isGenericDict()) sum += static_cast<double>(part.toGenericDict().at("count").toInt());
    if (part.isTensorList()) sum += total(part.toTensorVector()[0]);
  }
  EXPECT_EQ(sum, 10);
  EXPECT_FALSE(result->elements()[3].toOptional<Tensor>().has_value());
  EXPECT_THROW(module.forward({1, 2}), c10::Error);
}

TEST(Model, FactoriesGetAllTheirArguments) {
  const Tensor like = torch::empty_strided({2, 3}, {1, 2}, torch::kDouble);
  EXPECT_EQ(like.stride(1), 2);
  EXPECT_EQ(torch::ones(like.sizes(), like.options()).expand({4, 2, 3}).repeat({1, 2, 1}).sum().dtype(),
            torch::kDouble);
  const Tensor ramp = torch::arange(4, torch::kFloat).view({1, 1, 1, 4});
  EXPECT_EQ(torch::upsample_nearest2d(ramp, {1, 6}, 1.0, 2.0)[0][0][0][5].item<float>(), 2);
}

}  // namespace programs
