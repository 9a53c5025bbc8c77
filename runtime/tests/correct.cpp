// Correct programs against the real libraries. Any report fails the test.
#include <ATen/DLConvertor.h>
#include <dlfcn.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <thread>

#include "runtime/tests/support.h"

namespace correct {

using torch::from_blob;
using torch::Tensor;

TEST(Idiom, DeadBufferThatIsNeverRead) {
  const Tensor orphan = from_blob(std::vector<float>(6, 1).data(), {2, 3});
  EXPECT_EQ(orphan.t().size(0), 3);
  EXPECT_EQ(total(torch::ones_like(orphan)), 6);
  EXPECT_EQ(total(from_blob(std::vector<float>(6, 1).data(), {6}).clone()), 6);
}

TEST(Idiom, EmptyAndRebound) {
  EXPECT_EQ(total(from_blob(nullptr, {0, 3})), 0);
  auto values = std::make_unique<float[]>(4);
  Tensor tensor = from_blob(values.get(), {4});
  tensor.set_(torch::ones({4}));
  values.reset();
  EXPECT_EQ(total(tensor), 4);
}

TEST(Idiom, ImagesWrappedRightly) {
  cv::Mat image(6, 8, CV_8UC3, cv::Scalar::all(1));
  const cv::Mat crop = image(cv::Rect(0, 0, 4, 3));
  EXPECT_EQ(total(from_blob(crop.data, {3, 4, 3}, {24, 3, 1}, torch::kByte)), 36);
  EXPECT_EQ(total(from_blob(image.data, {1, 3, 6, 8}, {144, 1, 24, 3}, torch::kByte)), 144);
  EXPECT_EQ(total(from_blob(image.data, {6, 8}, {24, 3}, torch::kByte)), 48);
  EXPECT_EQ(total(from_blob(image.data, {48, 3}, torch::kByte)), 144);
  EXPECT_EQ(total(from_blob(image.data, {2, 3, 8, 3}, torch::kByte)), 144);
  EXPECT_EQ(total(from_blob(image.data, {2, 8, 3}, torch::kByte)), 48);
  EXPECT_EQ(image.colRange(0, 4).cols * total(from_blob(image.data, {3, 8, 3}, torch::kByte)), 288);
  EXPECT_EQ(total(from_blob(image.ptr(2), {8, 3}, torch::kByte)), 24);
  image.convertTo(image, CV_32F);
  EXPECT_EQ(total(from_blob(image.data, {1, 6, 8, 3})), 144);
  EXPECT_EQ(from_blob(image.data, {576}, torch::kByte).numel(), 576);
}

TEST(Idiom, LaterHeadersOutrankTheAllocation) {
  const cv::Mat image(6, 8, CV_32FC3, cv::Scalar(1, 2, 3));
  cv::Mat storage(6, 8, CV_32FC3);
  {
    std::vector<cv::Mat> planes;
    planes.reserve(3);
    for (int i = 0; i < 3; ++i) planes.emplace_back(6, 8, CV_32F, storage.ptr<float>() + i * 48);
    cv::split(image, planes);
  }
  EXPECT_EQ(total(from_blob(storage.data, {3, 6, 8})[2]), 144);
  const cv::Mat turned = cv::Mat(6, 8, CV_32F, cv::Scalar(1)).reshape(1, 8);
  EXPECT_EQ(total(from_blob(turned.data, {8, 6})), 48);
  EXPECT_EQ(total(from_blob(cv::Mat(6, 8, CV_32FC3, image.data).data, {6, 8, 3})), 288);
}

TEST(Idiom, MatsOfThreeDimensionsAreBatched) {
  const cv::Mat sample(std::vector{1, 4, 4}, CV_32F, cv::Scalar(1));
  cv::Mat pushed, filled(std::vector{2, 4, 4}, CV_32F, cv::Scalar(2));
  pushed.push_back(sample);
  pushed.push_back(sample);
  sample.copyTo(filled(std::vector{cv::Range(0, 1), cv::Range::all(), cv::Range::all()}));
  EXPECT_EQ(total(from_blob(pushed.data, {2, 4, 4})), 32);
  EXPECT_EQ(total(from_blob(filled.data, {2, 4, 4})), 48);
}

TEST(Idiom, FlatCopyOfAMatIsRearranged) {
  const cv::Mat image(6, 8, CV_32FC3, cv::Scalar(1, 2, 3));
  std::vector<float> flat(image.ptr<float>(), image.ptr<float>() + 144);
  EXPECT_EQ(total(from_blob(flat.data(), {6, 8, 3})), 288);
  for (int i = 0; i < 144; ++i) flat[i] = image.ptr<float>()[i % 48 * 3 + i / 48];
  EXPECT_EQ(total(from_blob(flat.data(), {3, 6, 8})[2]), 144);
}

TEST(Idiom, ScratchMemoryTakesSeveralForms) {
  std::vector<uint8_t> scratch(4096);
  cv::Mat(6, 8, CV_8UC3, scratch.data()).setTo(0);
  EXPECT_EQ(total(from_blob(scratch.data(), {3, 6, 8})), 0);
  std::vector<uint64_t> arena(1024);
  EXPECT_EQ(total(from_blob(untyped(arena.data()), {100})), 0);
}

TEST(Idiom, DeliberateReinterpretation) {
  struct Point {
    float x, y, z;
  };
  std::vector<Point> points(4, {1, 1, 1});
  std::vector<cv::Point2f> corners(4, {1, 1});
  std::vector<size_t> indices(4, 1);
  std::vector<uint16_t> halves(4);
  std::vector<float> floats(4);
  std::string text = "tensor";
  EXPECT_EQ(total(from_blob(points.data(), {4, 3})), 12);
  EXPECT_EQ(total(from_blob(corners.data(), {4, 2})), 8);
  EXPECT_EQ(total(from_blob(indices.data(), {4}, torch::kLong)), 4);
  EXPECT_EQ(total(from_blob(halves.data(), {4}, torch::kHalf).to(torch::kFloat)), 0);
  EXPECT_EQ(total(from_blob(floats.data(), {16}, torch::kByte)), 0);
  EXPECT_EQ(from_blob(floats.data(), {2}, torch::kComplexFloat).numel(), 2);
  EXPECT_EQ(from_blob(text.data(), {6}, torch::kByte)[0].item<int>(), 't');
}

TEST(Idiom, MatsAndCopiesOverTensors) {
  const Tensor planes = torch::ones({3, 6, 8}), pixels = planes.permute({1, 2, 0}).contiguous();
  EXPECT_EQ(cv::sum(cv::Mat(6, 8, CV_32FC3, pixels.data_ptr()))[2], 48);
  EXPECT_EQ(cv::sum(cv::Mat(6, 8, CV_32FC1, planes.data_ptr()))[0], 48);
  EXPECT_EQ(cv::sum(cv::Mat(18, 8, CV_32FC1, planes.data_ptr()))[0], 144);
  const Tensor channelsLast = planes.unsqueeze(0).contiguous(at::MemoryFormat::ChannelsLast);
  cv::Mat image(6, 8, CV_32FC3), pose(4, 4, CV_32F);
  std::memcpy(image.data, channelsLast.data_ptr<float>(), channelsLast.nbytes());
  const Tensor matrix = torch::eye(4);
  std::memcpy(pose.data, matrix.data_ptr<float>(), pose.step);
  EXPECT_EQ(pose.at<float>(0, 0), 1);
  cv::Mat reused(6, 8, CV_32FC1, torch::ones({6, 8}).data_ptr());
  cv::resize(image, reused, {4, 4});
  EXPECT_EQ(cv::sum(reused)[0], 16);
}

TEST(Idiom, OneBufferRefilledUnderOneTensor) {
  std::vector<float> row(3, 1);
  const Tensor window = from_blob(row.data(), {3});
  EXPECT_EQ(total(torch::stack({window, from_blob(row.data(), {3})})), 6);
  row.assign(3, 2);
  EXPECT_EQ(total(from_blob(row.data(), {3})), 6);
  EXPECT_EQ(total(torch::stack({window, window})), 12);
}

TEST(Ownership, DeletersContextsAndDLPack) {
  auto* owner = new std::vector<float>(4, 1);
  EXPECT_EQ(total(from_blob(owner->data(), {4}, [owner](void*) { delete owner; })), 4);
  EXPECT_EQ(total(from_blob(new float[4](), {4}, [](void* data) { delete[] static_cast<float*>(data); })), 0);
  EXPECT_EQ(total(from_blob(std::calloc(4, 4), {4}, [](void* data) { std::free(data); })), 0);
  cv::Mat image(2, 2, CV_32F, cv::Scalar(1));
  const Tensor keeper = from_blob(image.data, {2, 2}, [image](void*) {});
  image.release();
  EXPECT_EQ(total(keeper), 4);
  float values[2] = {};
  EXPECT_EQ(at::for_blob(values, {2}).context(&image).make_tensor().storage().data_ptr().get_context(), &image);
  EXPECT_EQ(total(at::fromDLPack(at::toDLPack(torch::ones({2, 3}).t()))), 6);
}

TEST(Ownership, MappingsAndSlack) {
  auto* pages = static_cast<char*>(mmap(nullptr, 8192, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  const Tensor mapped = from_blob(pages, {2048});
  munmap(pages + 4096, 4096);
  EXPECT_EQ(total(mapped.slice(0, 0, 1024)), 0);
  munmap(pages, 4096);
  void* block = std::malloc(20);
  const auto usable = static_cast<int64_t>(malloc_usable_size(block));
  EXPECT_EQ(from_blob(block, {usable}, torch::kByte).numel(), usable);
  std::free(block);
}

TEST(Ownership, MemoryThatTheHostCannotReadIsNotTouched) {
  void* device = mmap(nullptr, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  EXPECT_EQ(from_blob(device, {16}).numel(), 16);
  EXPECT_EQ(cv::Mat(4, 4, CV_32F, device).rows, 4);
  munmap(device, 4096);
  void* locked = std::aligned_alloc(4096, 4096);
  mprotect(locked, 4096, PROT_NONE);
  EXPECT_EQ(from_blob(locked, {16}).numel(), 16);
  mprotect(locked, 4096, PROT_READ | PROT_WRITE);
  std::free(locked);
}

TEST(Ownership, ProtectedBlockIsBorrowedAndFreed) {
  if (kSanitized) GTEST_SKIP() << "AddressSanitizer writes to a block as it frees it";
  // So large that the allocator unmaps it, without touching it.
  constexpr int64_t kBytes = int64_t{64} << 20;
  for (const int protection : {PROT_READ, PROT_NONE}) {
    auto* block = static_cast<char*>(std::aligned_alloc(4096, kBytes));
    mprotect(block, kBytes, protection);
    const Tensor view = from_blob(block + 64, {kBytes / 8});
    std::free(block);
    EXPECT_EQ(view.numel(), kBytes / 8);
    // Another allocator may use the pages again.
    mprotect(block, kBytes, PROT_READ | PROT_WRITE);
  }
}

TEST(Ownership, FileIsMappedAgainAtItsOldAddress) {
  const int file = memfd_create("weights", 0);
  const float weights[] = {1, 2, 3, 4};
  ASSERT_EQ(write(file, weights, sizeof weights), 16);
  void* pages = mmap(nullptr, 4096, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  const Tensor view = from_blob(pages, {4});
  munmap(pages, 4096);
  ASSERT_EQ(mmap(pages, 4096, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, file, 0), pages);
  EXPECT_EQ(total(view.add_(1)), 14);
  EXPECT_EQ(view.data_ptr(), pages);
  EXPECT_EQ(static_cast<float*>(pages)[0], 2);
  munmap(pages, 4096);
  close(file);
}

TEST(Process, AllocatorsFiguresShowNoHeldBlock) {
  if (kSanitized) GTEST_SKIP() << "AddressSanitizer keeps no such figures";
  const auto inUse = [] { return static_cast<int64_t>(mallinfo2().uordblks); };
  const int64_t before = inUse();
  untyped(std::vector<char>(50'000).data());
  EXPECT_LE(inUse(), before);
}

TEST(Process, BlockedSignalsLookBlocked) {
  const auto isBlocked = [] {
    sigset_t mask;
    pthread_sigmask(SIG_BLOCK, nullptr, &mask);
    return sigismember(&mask, SIGSEGV) == 1;
  };
  inThreadWithoutSignals([&] { EXPECT_TRUE(isBlocked()); });
  EXPECT_FALSE(isBlocked());
}

TEST(Process, LoadersErrorWaitsForTheProgram) {
  EXPECT_EQ(dlopen("no such library", RTLD_NOW), nullptr);
  EXPECT_EQ(pwritev(-1, nullptr, 0, 0), -1);
  EXPECT_NE(dlerror(), nullptr);
}

TEST(Process, SixteenThreadsBorrowAndFree) {
  float shared[4] = {1, 1, 1, 1};
  std::vector<std::thread> threads(16);
  std::vector<Tensor> handedOver(threads.size());
  for (size_t i = 0; i < threads.size(); ++i) {
    threads[i] = std::thread([&, i] {
      for (int turn = 0; turn < 300; ++turn) {
        std::vector<float> values(1 + turn, 1);
        float local[2] = {1, 1};
        const cv::Mat image(3, 5, CV_32F, cv::Scalar(1));
        handedOver[i] = from_blob(values.data(), {1 + turn});
        const Tensor all =
            torch::cat({handedOver[i], from_blob(local, {2}), from_blob(shared, {4}), from_blob(image.data, {15})});
        ASSERT_EQ(cv::sum(cv::Mat(1, 22 + turn, CV_32F, all.data_ptr()))[0], 22 + turn);
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
}

TEST(Process, ForkWhileAnotherThreadBorrows) {
  if (kSanitized) GTEST_SKIP() << "not every AddressSanitizer's allocator survives this";
  std::vector<float> values(4, 1);
  const Tensor before = from_blob(values.data(), {4});
  std::atomic<bool> done = false;
  std::atomic<bool> hasBorrowed = false;
  std::thread busy([&] {
    for (; !done; hasBorrowed = true) from_blob(values.data(), {4});
  });
  // A library's first calls take locks that no fork handler releases.
  while (!hasBorrowed) std::this_thread::yield();
  for (int turn = 0; turn < 5; ++turn) {
    const pid_t child = fork();
    if (child == 0) _exit(total(before) + total(from_blob(values.data(), {4})) == 8 ? 0 : 9);
    int status = -1;
    waitpid(child, &status, 0);
    EXPECT_EQ(status, 0);
  }
  done = true;
  busy.join();
}

TEST(Process, StaticsAreDestroyedInAnyOrder) {
  static Tensor outlivesItsBuffer;
  static std::vector<float> buffer(4, 1);
  outlivesItsBuffer = from_blob(buffer.data(), {4});
  EXPECT_EQ(total(outlivesItsBuffer), 4);
}

TEST(Process, FailedAllocationThrows) {
  if (kSanitized) GTEST_SKIP() << "AddressSanitizer ends the process";
  EXPECT_THROW(untyped(std::vector<char>(size_t{1} << 60).data()), std::bad_alloc);
}

}  // namespace correct
