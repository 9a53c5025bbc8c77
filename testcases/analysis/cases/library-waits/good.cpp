// Tasks that are waited for through a signal.
// run: never
#include <torch/torch.h>

#include <condition_variable>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

void consume(torch::Tensor input, std::promise<void>* done);
void consumeAndNotify(torch::Tensor input, std::condition_variable* done);

void throughAPromise(std::promise<void>& done) {
  std::thread worker;
  {
    std::vector<float> values(6);
    worker = std::thread(consume, torch::from_blob(values.data(), {6}), &done);
    done.get_future().wait();
  }
  worker.join();
}

void throughACondition(std::condition_variable& done, std::unique_lock<std::mutex>& lock) {
  std::vector<float> values(6);
  std::thread(consumeAndNotify, torch::from_blob(values.data(), {6}), &done).detach();
  done.wait(lock);
}
