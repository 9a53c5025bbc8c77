// Views whose smart pointer, optional, tuple, callback or task keeps the memory.
// run: never
#include <torch/torch.h>

#include <algorithm>
#include <chrono>
#include <exception>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <thread>
#include <tuple>
#include <variant>
#include <vector>
using torch::Tensor;

void sink(const Tensor&);

void oneOfTwoSharedOwnersReset() {
  auto owner = std::make_shared<std::vector<float>>(4);
  const auto second = owner;
  // proved: size
  const Tensor view = torch::from_blob(owner->data(), {4});
  owner.reset();
  sink(view);
}

void uniqueOwnerMovedAway() {
  auto owner = std::make_unique<float[]>(4);
  // proved: size
  const Tensor view = torch::from_blob(owner.get(), {4});
  const auto kept = std::move(owner);
  owner = std::make_unique<float[]>(4);
  sink(view);
}

void uniqueArrayFilledFromItsMiddle() {
  const auto owner = std::make_unique<float[]>(8);
  // proved: size
  sink(torch::from_blob(&owner[4], {4}));
}

Tensor adoptedStaticArrayWithIdleDeleter() {
  static float values[4];
  const std::shared_ptr<float> owner(values, [](float*) {});
  // proved: size, lifetime
  return torch::from_blob(owner.get(), {4});
}

void optionalTestedUnderView() {
  std::optional<std::vector<float>> values(std::vector<float>(4));
  // proved: size
  const Tensor view = torch::from_blob(values->data(), {4});
  if (!values.has_value()) values.reset();
  sink(view);
}

void optionalEmplacedBeforeView() {
  std::optional<std::vector<float>> values;
  values.emplace(4);
  values.emplace(8);
  // proved: size
  const Tensor view = torch::from_blob(values.value().data(), {4});
  sink(view);
}

void anotherOptionalEmptied() {
  c10::optional<std::vector<float>> first = std::vector<float>(4);
  c10::optional<std::vector<float>> second = std::vector<float>(4);
  // proved: size
  const Tensor view = torch::from_blob((*first).data(), {4});
  second = c10::nullopt;
  sink(view);
}

void tieAssignsCopy() {
  Tensor kept;
  int count = 0;
  {
    std::vector<float> values(4);
    // proved: size, lifetime
    std::tie(kept, count) = std::make_pair(torch::from_blob(values.data(), {4}).clone(), 4);
  }
  sink(kept);
}

void longTupleMemberWrapped() {
  std::tuple<std::vector<float>, std::vector<float>> parts(std::vector<float>(2), std::vector<float>(8));
  // proved: size
  sink(torch::from_blob(std::get<1>(parts).data(), {8}));
}

void longArrayMemberWrapped() {
  std::array<std::vector<float>, 2> parts{std::vector<float>(2), std::vector<float>(8)};
  // proved: size
  sink(torch::from_blob(std::get<1>(parts).data(), {8}));
}

// proved: lifetime
Tensor copyOf(std::vector<float>& values) { return torch::from_blob(values.data(), {4}).clone(); }

Tensor copyThroughFunctionObject() {
  const std::function<Tensor(std::vector<float>&)> convert = copyOf;
  std::vector<float> values(4);
  return convert(values);
}

Tensor copyThroughInvoke() {
  std::vector<float> values(4);
  // proved: lifetime
  const auto convert = [](std::vector<float>& source) { return torch::from_blob(source.data(), {4}).clone(); };
  return std::invoke(convert, values);
}

void forEachVisitsLongRows() {
  std::vector<std::vector<float>> rows(2, std::vector<float>(8));
  Tensor total = torch::zeros({8});
  // proved: lifetime
  const auto add = [&](std::vector<float>& row) { total += torch::from_blob(row.data(), {8}); };
  std::for_each(rows.begin(), rows.end(), add);
}

Tensor transformCollectsCopies() {
  std::vector<std::vector<float>> rows(2, std::vector<float>(4));
  std::vector<Tensor> tensors;
  // proved: lifetime
  const auto convert = [](std::vector<float>& row) { return torch::from_blob(row.data(), {4}).clone(); };
  std::transform(rows.begin(), rows.end(), std::back_inserter(tensors), convert);
  rows.clear();
  return torch::stack(tensors);
}

void threadJoinedBeforeBufferDies() {
  std::thread worker;
  {
    std::vector<float> values(4);
    // proved: size
    worker = std::thread(sink, torch::from_blob(values.data(), {4}));
    worker.join();
  }
}

void threadJoinedWithView() {
  std::vector<float> values(4);
  // proved: size
  const Tensor view = torch::from_blob(values.data(), {4});
  std::thread worker([view] { sink(view); });
  worker.join();
}

void threadGivenEnoughValues() {
  std::vector<float> values(8);
  const Tensor total = torch::zeros({8});
  // proved: lifetime
  const auto add = [&](float* data) { total.add_(torch::from_blob(data, {8})); };
  std::thread(add, values.data()).join();
}

void futureOfCopyReadLater() {
  std::future<void> done;
  {
    std::vector<float> values(4);
    // proved: size, lifetime
    done = std::async(std::launch::deferred, sink, torch::from_blob(values.data(), {4}).clone());
  }
  done.get();
}

std::future<void> futureOfCopyReturned() {
  std::vector<float> values(4);
  // proved: size, lifetime
  const Tensor input = torch::from_blob(values.data(), {4}).clone();
  return std::async([input] { sink(input); });
}

void futureAwaitedBeforeGrowth() {
  std::vector<float> values(4);
  // proved: size
  const auto done = std::async(std::launch::deferred, sink, torch::from_blob(values.data(), {4}));
  done.wait();
  values.resize(64);
}

void shapeSliceOfLivingVector() {
  torch::IntArrayRef tail;
  const std::vector<int64_t> sizes{1, 2, 3};
  tail = torch::IntArrayRef(sizes).slice(1);
  sink(torch::ones(tail));
}

void slicedShapeOverOnePlane() {
  const int64_t sizes[] = {3, 2, 4};
  std::vector<float> plane(8);
  // proved: size
  sink(torch::from_blob(plane.data(), torch::IntArrayRef(sizes, 3).slice(1)));
}

void stridesOfTemporaryCopied() {
  const auto strides = torch::ones({2, 3}).strides().vec();
  sink(torch::ones(strides));
}

using Payload = std::variant<std::vector<float>, int>;

void variantGivenAnotherKindAfterUse() {
  Payload payload = std::vector<float>(4);
  // proved: size
  const Tensor view = torch::from_blob(std::get<0>(payload).data(), {4});
  sink(view);
  payload = 3;
}

void variantsBufferWrappedToItsEnd() {
  Payload payload = std::vector<float>(4);
  // proved: size
  sink(torch::from_blob(std::get<std::vector<float>>(payload).data(), {4}));
}

void variantsKindNotHeldOverrun() {
  Payload payload = 3;
  std::vector<float> spare(4);
  if (auto* values = std::get_if<std::vector<float>>(&payload)) sink(torch::from_blob(values->data(), {8}));
  if (std::holds_alternative<std::vector<float>>(payload)) sink(torch::from_blob(spare.data(), {8}));
  if (payload.index() == 0) sink(torch::from_blob(spare.data(), {6}));
}

std::variant<Tensor, int> copyReturnedInVariant() {
  std::vector<float> values(4);
  // proved: size, lifetime
  return torch::from_blob(values.data(), {4}).clone();
}

void bufferReplacedAfterTimedWait() {
  std::vector<float> values(4);
  // proved: size
  auto task = std::async(std::launch::async, [view = torch::from_blob(values.data(), {4})] { sink(view); });
  if (task.wait_for(std::chrono::hours(1)) != std::future_status::ready) std::terminate();
  values = std::vector<float>();
  task.get();
}

void storedCallbackOverCopyCalledLater() {
  std::vector<std::function<void()>> jobs;
  {
    std::vector<float> values(4);
    // proved: size, lifetime
    jobs.emplace_back([view = torch::from_blob(values.data(), {4}).clone()] { sink(view); });
  }
  jobs[0]();
}

void onlyTheThreadWrapsToTheEnd() {
  std::vector<float> values(2);
  std::thread worker([&] { sink(torch::from_blob(values.data(), {2})); });
  worker.join();
}

void wrapRowOfTwo(std::vector<float>& row) { sink(torch::from_blob(row.data(), {2})); }
void onlyTheNamedCallbackWraps() {
  std::vector<std::vector<float>> rows(1, std::vector<float>(2));
  std::for_each(rows.begin(), rows.end(), wrapRowOfTwo);
}

Tensor contextFreedByArrayDelete() {
  auto* values = new float[8];
  const auto release = [](void* context) { delete[] static_cast<float*>(context); };
  // proved: size, lifetime
  return at::for_blob(values + 4, {4}).context(values, release).options(torch::kFloat).make_tensor();
}

void bufferReplacedAfterDeadline(std::chrono::steady_clock::time_point deadline) {
  std::vector<float> values(4);
  // proved: size
  auto task = std::async(std::launch::async, [view = torch::from_blob(values.data(), {4})] { sink(view); });
  if (task.wait_until(deadline) != std::future_status::ready) std::terminate();
  values = std::vector<float>();
  task.get();
}
