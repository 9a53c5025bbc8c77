// The same calls, where the memory stays.
// run: never
#include <torch/torch.h>

#include <list>
#include <string>
#include <valarray>
#include <vector>

struct Sample {
  std::vector<float> values = std::vector<float>(6);
};

torch::Tensor growthCopies() {
  std::vector<Sample> samples(1);
  // proved: lifetime
  const torch::Tensor view = torch::from_blob(samples[0].values.data(), {6});
  samples.resize(9);
  return view.clone();
}

torch::Tensor rangeErased() {
  std::vector<std::vector<float>> rows(4, std::vector<float>(6));
  // proved: lifetime
  const torch::Tensor view = torch::from_blob(rows[3].data(), {6});
  rows.erase(rows.begin(), rows.begin() + 2);
  return view.clone();
}

torch::Tensor nodeErased() {
  std::list<std::vector<float>> rows;
  rows.emplace_back(6);
  rows.emplace_back(6);
  // proved: lifetime
  const torch::Tensor view = torch::from_blob(rows.back().data(), {6});
  rows.erase(rows.begin());
  return view.clone();
}

torch::Tensor textAppended() {
  std::string bytes(40, ' ');
  bytes.reserve(1000);
  const torch::Tensor view = torch::from_blob(bytes.data(), {40}, torch::kUInt8);
  bytes.append(500, ' ');
  return view.clone();
}

torch::Tensor smallVectorGrown() {
  c10::SmallVector<float, 16> values(6);
  // proved: lifetime
  const torch::Tensor view = torch::from_blob(values.data(), {6});
  values.resize(16);
  return view.clone();
}

torch::Tensor valarrayResized() {
  std::valarray<float> values(6);
  // proved: lifetime
  const torch::Tensor view = torch::from_blob(&values[0], {6});
  return view.clone();
}
