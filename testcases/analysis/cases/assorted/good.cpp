// Correct code that looks like a fault, one function for each way.
// run: never
#include <torch/script.h>
#include <torch/torch.h>

#include <cstring>
#include <deque>
#include <list>
#include <map>
#include <numeric>
#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <optional>
#include <variant>
using torch::Tensor;

void sink(const Tensor&);
bool coin();
int number();

class Runner {
  Tensor input_;
  torch::jit::Module m_;

 public:
  float run(const cv::Mat& f) {
    cv::Mat s;
    f.convertTo(s, CV_32F);
    input_ = torch::from_blob(s.data, {s.rows, s.cols});
    float r = input_.sum().item<float>();
    input_ = Tensor();
    return r;
  }
};

Tensor copiedOnEitherBranch(bool copy) {
  std::vector<float> v(4);
  // proved: dtype, size, layout, lifetime, device
  auto t = torch::from_blob(v.data(), {4});
  if (copy) t = t.clone();
  if (!copy) t = t * 2;
  return t;
}

Tensor clonedBeforeStacking() {
  std::vector<float> v(4);
  std::vector<Tensor> ts;
  // proved: dtype, layout, device
  for (int i = 0; i < number(); ++i) ts.push_back(torch::from_blob(v.data() + i, {1}));
  for (auto& t : ts) t = t.clone();
  return torch::stack(ts);
}

std::vector<Tensor> clonedByIndex(int n) {
  std::vector<float> v(n);
  std::vector<Tensor> ts;
  // proved: dtype, layout, device
  for (int i = 0; i < n; ++i) ts.push_back(torch::from_blob(v.data() + i, {1}));
  for (size_t i = 0; i < ts.size(); ++i) ts[i] = ts[i].clone();
  return ts;
}

std::vector<Tensor> clonedByReference(int n) {
  std::vector<float> v(n);
  std::vector<Tensor> ts;
  // proved: dtype, layout, device
  for (int i = 0; i < n; ++i) ts.push_back(torch::from_blob(v.data() + i, {1}));
  for (auto& t : ts) t = t.clone();
  return ts;
}

std::vector<Tensor> clonedByTransform() {
  std::vector<float> v(9);
  std::vector<Tensor> ts;
  // proved: dtype, size, layout, device
  for (int i = 0; i < 9; ++i) ts.push_back(torch::from_blob(v.data() + i, {1}));
  std::transform(ts.begin(), ts.end(), ts.begin(), [](auto& t) { return t.clone(); });
  return ts;
}

std::pair<Tensor, std::vector<float>> ownerMovedIntoPair() {
  std::vector<float> v(4);
  // proved: dtype, size, layout, device
  auto t = torch::from_blob(v.data(), {4});
  return {t, std::move(v)};
}

struct Owned {
  std::vector<float> v;
  Tensor t;
};

Owned ownerReturnedBeside() {
  Owned o;
  o.v.resize(4);
  // proved: dtype, size, layout, device
  o.t = torch::from_blob(o.v.data(), {4});
  return o;
}

std::optional<Owned> ownerMovedIntoOptional() {
  Owned o;
  o.v.resize(4);
  // proved: dtype, size, layout, device
  o.t = torch::from_blob(o.v.data(), {4});
  return std::move(o);
}

std::variant<int, Owned> ownerMovedIntoVariant() {
  Owned o;
  o.v.resize(4);
  // proved: dtype, size, layout, device
  o.t = torch::from_blob(o.v.data(), {4});
  return std::move(o);
}

Tensor deleterOwnsVector() {
  auto* v = new std::vector<float>(4);
  // proved: dtype, size, layout, device
  return torch::from_blob(v->data(), {4}, [v](void*) { delete v; });
}

Tensor deleterCapturesMat() {
  cv::Mat m(4, 4, CV_32F);
  return torch::from_blob(m.data, {4, 4}, [m](void*) mutable { m.release(); });
}

Tensor ownerReleasedToDeleter() {
  auto p = std::make_unique<float[]>(4);
  // proved: dtype, size, layout, device
  auto t = torch::from_blob(p.get(), {4}, [](void* q) { delete[] static_cast<float*>(q); });
  p.release();
  return t;
}

Tensor staticBuffer() {
  static std::vector<float> v(4);
  // proved: dtype, size, layout, device
  return torch::from_blob(v.data(), {4});
}

Tensor bufferSwappedOut() {
  std::vector<float> v(4);
  // proved: dtype, size, layout, device
  auto t = torch::from_blob(v.data(), {4});
  auto* keep = new std::vector<float>;
  keep->swap(v);
  return t;
}

void growthWithinReserve() {
  std::vector<float> v;
  v.reserve(100);
  v.push_back(1);
  // proved: dtype, size, layout, device
  auto t = torch::from_blob(v.data(), {1});
  for (int i = 0; i < 50; ++i) v.push_back(2);
  sink(t);
}

void arenaReservedForAll(int n) {
  std::vector<float> v;
  v.reserve(n * 3);
  std::vector<Tensor> ts;
  for (int i = 0; i < n; ++i) {
    v.insert(v.end(), {1.f, 2.f, 3.f});
    // proved: dtype, layout, device
    ts.push_back(torch::from_blob(v.data() + 3 * i, {3}));
  }
  sink(torch::stack(ts));
}

void refilledWithinCapacity() {
  std::vector<float> v(8);
  // proved: dtype, size, layout, device
  auto t = torch::from_blob(v.data(), {4});
  v.resize(4);
  v.push_back(1);
  v.assign(6, 1.f);
  v = {1, 2, 3, 4};
  sink(t);
}

void matRefilledInPlace() {
  cv::Mat m(4, 4, CV_32F);
  auto t = torch::from_blob(m.data, {4, 4});
  m = m * 2;
  m = cv::Mat::zeros(4, 4, CV_32F);
  m += 1;
  cv::GaussianBlur(m, m, {3, 3}, 1);
  cv::threshold(m, m, 1, 1, 0);
  m.convertTo(m, CV_32F, 2);
  sink(t);
}

void callersMatConvertedInPlace(cv::Mat m) {
  auto t = torch::from_blob(m.data, {m.rows, m.cols, 3}, torch::kByte);
  cv::cvtColor(m, m, cv::COLOR_BGR2RGB);
  sink(t);
}

void fileMatEditedInPlace() {
  cv::Mat m = cv::imread("a");
  auto t = torch::from_blob(m.data, {m.rows, m.cols, 3}, torch::kByte);
  cv::cvtColor(m, m, cv::COLOR_BGR2RGB);
  cv::flip(m, m, 1);
  cv::resize(m, m, m.size());
  cv::rectangle(m, cv::Rect(), 1);
  cv::bilateralFilter(m.clone(), m, 1, 1, 1);
  cv::LUT(m, cv::Mat(), m);
  sink(t);
}

Tensor fullWidthRegion(const cv::Mat& m) {
  cv::Mat c = m(cv::Rect(0, 1, m.cols, 2));
  return torch::from_blob(c.data, {2, c.cols, 3}, torch::kByte).clone();
}

Tensor regionClonedIfNeeded(const cv::Mat& m, cv::Rect r) {
  cv::Mat c = m(r);
  if (!c.isContinuous()) c = c.clone();
  return torch::from_blob(c.data, {c.rows, c.cols, 3}, torch::kByte).clone();
}

Tensor regionResized(const cv::Mat& m, cv::Rect r) {
  cv::Mat c = m(r);
  cv::resize(c, c, {8, 8});
  return torch::from_blob(c.data, {8, 8, 3}, torch::kByte).clone();
}

Tensor regionConverted(const cv::Mat& m, cv::Rect r) {
  cv::Mat c = m(r);
  c.convertTo(c, CV_32F);
  return torch::from_blob(c.data, {c.rows, c.cols, 3}).clone();
}

Tensor regionWithItsStep() {
  cv::Mat m(8, 8, CV_8UC3);
  cv::Mat c = m(cv::Rect(1, 1, 4, 4));
  return torch::from_blob(c.data, {4, 4, 3}, {(long)c.step, 3, 1}, torch::kByte).clone();
}

Tensor regionCopiedByRow() {
  cv::Mat m(8, 8, CV_8UC3);
  cv::Mat c = m(cv::Rect(1, 1, 4, 4));
  auto t = torch::empty({4, 4, 3}, torch::kByte);
  // proved: dtype, size, lifetime, device
  for (int y = 0; y < 4; ++y) std::memcpy(t[y].data_ptr(), c.ptr(y), 12);
  return t;
}

Tensor regionWrappedByRow() {
  cv::Mat m(8, 8, CV_8UC3);
  cv::Mat c = m(cv::Rect(1, 1, 4, 4));
  std::vector<Tensor> rows;
  // proved: dtype, size, lifetime, device
  for (int y = 0; y < 4; ++y) rows.push_back(torch::from_blob(c.ptr(y), {4, 3}, torch::kByte));
  return torch::stack(rows);
}

float transposeReadByStrides() {
  auto t = torch::ones({3, 4}).t();
  // proved: dtype, size, lifetime, device
  auto* p = t.data_ptr<float>();
  float s = 0;
  for (int i = 0; i < 4; ++i)
    for (int j = 0; j < 3; ++j) s += p[i * t.stride(0) + j * t.stride(1)];
  return s;
}

void sizesOfSharedTensor() {
  auto t = torch::ones({2, 3});
  auto s = t.sizes();
  auto u = t;
  t = t * 2;
  sink(torch::zeros(s));
}

void sizesOfViewedTensor() {
  auto t = torch::ones({2, 3});
  auto s = t.sizes();
  t = t.view({6});
  t.mul_(2);
  sink(t.view(s));
}

void shapesThatLiveLongEnough() {
  static constexpr int64_t k[] = {1, 2};
  torch::IntArrayRef s = k;
  sink(torch::zeros(s));
  const auto& v = std::vector<int64_t>{1, 2};
  torch::IntArrayRef r = v;
  sink(torch::zeros(r));
  auto l = {int64_t{1}, int64_t{2}};
  torch::IntArrayRef q = l;
  sink(torch::zeros(q));
}

void dtypeTestedFirst() {
  auto t = torch::ones({4}, torch::kDouble);
  if (t.scalar_type() == torch::kFloat)
    t.data_ptr<float>();
  else
    // proved: dtype, size, layout, lifetime, device
    t.data_ptr<double>();
  // proved: dtype, size, layout, lifetime, device
  AT_DISPATCH_ALL_TYPES(t.scalar_type(), "x", [&] { t.data_ptr<scalar_t>(); });
  if (t.dtype() == torch::kFloat32) t.data_ptr<float>();
  if (t.element_size() == 4) t.data_ptr<float>();
  if (t.options().dtype() == torch::kInt) t.data_ptr<int>();
  if (t.dtype().Match<float>()) t.data_ptr<float>();
}

void deviceTestedFirst() {
  auto d = torch::cuda::is_available() ? torch::kCUDA : torch::kCPU;
  auto t = torch::ones({4}).to(d);
  if (t.is_cuda()) t = t.cpu();
  // proved: dtype, size, layout, lifetime, device
  t.accessor<float, 1>();
  auto u = torch::ones({4}, d);
  if (u.device() != torch::kCPU) u = u.to("cpu");
  // proved: dtype, size, layout, lifetime, device
  u.accessor<float, 1>();
  auto w = torch::ones({4}, d);
  // proved: dtype, size, layout, lifetime, device
  if (w.device().is_cpu()) w.accessor<float, 1>();
}

void filledByNestedLoops() {
  std::vector<float> v;
  for (int i = 0; i < 4; ++i)
    for (int j = 0; j < 5; ++j) v.push_back(1);
  // proved: dtype, size, layout, device
  sink(torch::from_blob(v.data(), {4, 5}));
}

void filledUnevenly() {
  std::vector<float> v;
  for (int i = 0; i < 10; i += 2) {
    v.push_back(1);
    if (coin()) v.push_back(2);
  }
  // proved: dtype, layout, device
  sink(torch::from_blob(v.data(), {9}));
}

void filledFromStream(std::istream& in) {
  std::vector<float> v;
  float x;
  while (in >> x) v.push_back(x);
  // proved: dtype, layout, device
  sink(torch::from_blob(v.data(), {9}));
  std::vector<float> w;
  if (coin())
    w.resize(9);
  else
    w.resize(12);
  // proved: dtype, layout, device
  sink(torch::from_blob(w.data(), {9}));
}

void rowsFlattened(const std::vector<std::vector<float>>& rows) {
  std::vector<float> flat;
  for (auto& r : rows) flat.insert(flat.end(), r.begin(), r.end());
  // proved: dtype, layout, device
  sink(torch::from_blob(flat.data(), {(long)rows.size(), (long)rows[0].size()}));
}

void paddedToLength(const std::vector<int64_t>& ids, int maxLen) {
  std::vector<int64_t> v = ids;
  while ((int)v.size() < maxLen) v.push_back(0);
  // proved: dtype, layout, device
  sink(torch::from_blob(v.data(), {maxLen}, torch::kLong));
}

void filledThroughInserters() {
  std::vector<float> v;
  std::copy_n(std::istream_iterator<float>(std::cin), 4, std::back_inserter(v));
  // proved: dtype, layout, device
  sink(torch::from_blob(v.data(), {4}));
  std::vector<float> w;
  std::fill_n(std::back_inserter(w), 3, 1.f);
  std::generate_n(std::back_inserter(w), 3, [] { return 1.f; });
  // proved: dtype, layout, device
  sink(torch::from_blob(w.data(), {6}));
}

void sizeTestedAfterTry() {
  std::vector<float> v;
  try {
    v.resize(number());
  } catch (...) {
    std::cerr << "x";
  }
  // proved: dtype, layout, device
  if (!v.empty()) sink(torch::from_blob(v.data(), {3}));
}

void oneSampleAtATime() {
  std::vector<float> buf(4);
  // proved: dtype, size, layout, lifetime, device
  auto t = torch::from_blob(buf.data(), {4});
  std::vector<Tensor> out;
  for (int i = 0; i < 3; ++i) {
    buf[0] = i;
    out.push_back(t + 0);
  }
  std::vector<torch::IValue> in;
  for (int i = 0; i < 3; ++i) {
    buf[0] = i;
    in.clear();
    in.push_back(t);
  }
}

void samplesAtOwnOffsets() {
  std::vector<float> buf(8);
  std::vector<Tensor> out;
  for (int i = 0; i < 2; ++i) {
    buf[4 * i] = i;
    // proved: dtype, size, layout, lifetime, device
    out.push_back(torch::from_blob(&buf[4 * i], {4}));
  }
  sink(torch::stack(out));
}

void samplesInOwnVectors(int n) {
  std::vector<std::vector<float>> store;
  std::vector<Tensor> out;
  for (int i = 0; i < n; ++i) {
    store.emplace_back(4);
    // proved: dtype, size, layout, device
    out.push_back(torch::from_blob(store.back().data(), {4}));
  }
  sink(torch::stack(out));
}

void matsKeptByIndex(int n) {
  std::vector<Tensor> out;
  std::vector<cv::Mat> keep(n);
  for (int i = 0; i < n; ++i) {
    cv::Mat m(2, 2, CV_32F);
    keep[i] = m;
    out.push_back(torch::from_blob(m.data, {2, 2}));
  }
  sink(torch::stack(out));
}

void matsKeptInContainers(int n) {
  std::vector<Tensor> out;
  std::map<int, cv::Mat> keep;
  std::list<cv::Mat> l;
  for (int i = 0; i < n; ++i) {
    cv::Mat m(2, 2, CV_32F), k(2, 2, CV_32F), j(2, 2, CV_32F);
    keep.insert({i, m});
    l.push_front(k);
    keep.emplace(number(), j);
    out.push_back(torch::from_blob(m.data, {2, 2}));
    out.push_back(torch::from_blob(k.data, {2, 2}));
    out.push_back(torch::from_blob(j.data, {2, 2}));
  }
  sink(torch::stack(out));
}

void deadViewNeverRead() {
  Tensor t;
  {
    std::vector<float> v(4);
    // proved: dtype, size, layout, device
    t = torch::from_blob(v.data(), {4});
    sink(t);
  }
  sink(torch::zeros_like(t));
  std::cout << t.sizes() << t.numel();
  t = torch::ones({1});
  sink(t);
}

void planesOfOneTensor() {
  auto t = torch::ones({3, 8, 8});
  // proved: dtype, size, lifetime, device
  cv::Mat r(8, 8, CV_32F, t[0].data_ptr()), g(8, 8, CV_32F, t.data_ptr<float>() + 64), all(24, 8, CV_32F, t.data_ptr()),
      // proved: dtype, size, lifetime, device
      first(8, 8, CV_32F, t.data_ptr());
  auto u = torch::empty({1, 3, 8, 8}, torch::MemoryFormat::ChannelsLast);
  // proved: dtype, lifetime, device
  cv::Mat hwc(8, 8, CV_32FC3, u.data_ptr());
}

void shapesThatFitTheImage() {
  cv::Mat m(3, 3, CV_32FC3);
  sink(torch::from_blob(m.data, {3, 3, 3}));
  cv::Mat n(4, 6, CV_32FC3);
  sink(torch::from_blob(n.data, {24, 3}));
  sink(torch::from_blob(n.data, {4, 18}));
  cv::Mat tr = cv::Mat(4, 6, CV_32F).t();
  sink(torch::from_blob(tr.data, {6, 4}));
  cv::Mat q(4, 6, CV_32F);
  sink(torch::from_blob(q.data, {6, 4}, {1, 6}));
}

void fieldsOfStructs() {
  struct P {
    float x, y, z;
  } p[4];
  // proved: dtype, layout, device
  sink(torch::from_blob(&p[0].x, {4, 3}));
  struct Q {
    float a[3];
    float b[3];
  } q;
  // proved: dtype, layout, device
  sink(torch::from_blob(q.a, {6}));
  struct R {
    float w;
    int id;
  };
  std::vector<R> r(4);
  // proved: dtype, device
  sink(torch::from_blob(&r[0].w, {4}, {2}));
  union U {
    float f[2];
    int i[2];
  } u;
  // proved: dtype, size, layout, device
  sink(torch::from_blob(u.i, {2}, torch::kInt));
}

void matchingDeleters() {
  float* p = (float*)std::malloc(16);
  // proved: dtype, size, layout, lifetime, device
  auto t = torch::from_blob(p, {4}, std::free);
  void* raw = ::operator new(16);
  // proved: size, layout, lifetime, device
  sink(torch::from_blob(raw, {4}, [](void* x) { ::operator delete(x); }));
  auto* bytes = new char[16];
  // proved: size, layout, lifetime, device
  sink(torch::from_blob(bytes, {4}, [](void* x) { delete[] (char*)x; }, torch::kFloat));
}

void constMemoryOnlyRead(const float* in) {
  // proved: dtype, layout, lifetime
  auto t = torch::from_blob(const_cast<float*>(in), {4}).clone();
  t.mul_(2);
  // proved: dtype, layout, lifetime
  auto u = torch::from_blob(const_cast<float*>(in), {4});
  u.unsqueeze_(0);
  u.requires_grad_(false);
  t.copy_(u[0]);
  t.add_(u[0]);
  u = u.to(torch::kDouble);
  u.mul_(2);
}

void realMasks() {
  auto a = torch::rand({4}), b = torch::rand({4});
  auto m = (a > 0) & (b < 1);
  m |= a.ge(2);
  m = ~m;
  auto i = torch::randint(0, 4, {4}, torch::kInt) & 3;
  auto img = ~torch::full({2}, 200, torch::kByte);
  sink(img);
  sink(a.to(torch::kBool) | m);
  sink(torch::isfinite(a) & m);
  sink(std::get<1>(a.max(0)) & 1);
}

float* pointerIntoArgument(Tensor& t) { return t.view({-1}).data_ptr<float>(); }

const float* pointerThroughViews(const Tensor& t) {
  Tensor u = t;
  return u.detach()[0].data_ptr<float>();
}

void storageKeptAlive() {
  auto t = torch::ones({4});
  // proved: dtype, size, layout, device
  float* p = t.contiguous().to(torch::kFloat).cpu().data_ptr<float>();
  p[3] = 1;
  Tensor v = t.slice(0, 1);
  t = Tensor();
  p[0] = 2;
  auto st = v.storage();
  v = Tensor();
  p[1] = 1;
}

void tensorKeptByIValueAndList() {
  Tensor t = torch::ones({4});
  // proved: dtype, size, layout, lifetime, device
  float* p = t.data_ptr<float>();
  torch::IValue keep = t;
  c10::List<Tensor> l;
  Tensor u = torch::ones({4});
  // proved: dtype, size, layout, lifetime, device
  float* q = u.data_ptr<float>();
  l.push_back(u);
  t.reset();
  u.reset();
  *p = *q;
}

Tensor copiedByAssignment() {
  std::vector<float> v(6);
  Tensor o = torch::empty({6});
  // proved: dtype, size, layout, lifetime, device
  o.slice(0, 0, 6) = torch::from_blob(v.data(), {6});
  // proved: dtype, size, layout, lifetime, device
  o.index_put_({torch::indexing::Slice()}, torch::from_blob(v.data(), {6}));
  return o;
}

Tensor copiedByOperators() {
  std::vector<float> v(6);
  // proved: dtype, size, layout, device
  auto t = torch::from_blob(v.data(), {2, 3});
  return coin()   ? t.t().contiguous()
         : coin() ? t.index({torch::tensor({0})})
         : coin() ? t.flip(0)
         : coin() ? t.t().reshape({6})
                  : torch::nn::functional::pad(t, torch::nn::functional::PadFuncOptions({1, 1}));
}

void layersMadeDouble() {
  torch::nn::Linear l(4, 4);
  l->to(torch::kDouble);
  l(torch::ones({4}, torch::kDouble));
  torch::nn::Linear k(4, 4);
  k->weight = k->weight.to(torch::kDouble);
  k->bias.set_data(k->bias.to(torch::kDouble));
  k(torch::ones({4}, torch::kDouble));
  torch::nn::Linear j(4, 4);
  for (auto& p : j->parameters()) p.set_data(p.to(torch::kDouble));
  j(torch::ones({4}, torch::kDouble));
}

void resultKindTestedFirst() {
  torch::jit::Module m("m");
  m.define("def forward(self, x):\n  return x, x\n");
  // proved: kind
  auto out = m.forward({torch::ones({1})});
  Tensor t = out.isTuple() ? out.toTuple()->elements()[0].toTensor() : out.toTensor();
  if (out.tagKind() == "Tensor") out.toTensor();
  // proved: kind
  auto& e = out.toTuple()->elements();
  // proved: kind
  e[1].toTensor();
  if (e.size() > 2) e[2].toTensor();
}

void copiedOnlyForTheCpu(torch::Device d) {
  std::vector<float> v(4);
  static Tensor keep;
  // proved: dtype, size, layout, lifetime, device
  auto t = torch::from_blob(v.data(), {4});
  keep = d.is_cpu() ? t.clone() : t.to(d);
}

void ownersThatDoNotMove() {
  std::deque<std::vector<float>> q;
  q.emplace_back(4);
  q.emplace_back(4);
  // proved: dtype, size, layout, device
  auto t = torch::from_blob(q.back().data(), {4});
  q.pop_front();
  q.emplace_back(9);
  sink(t);
  std::vector<float> a(4);
  // proved: dtype, size, layout, device
  auto u = torch::from_blob(a.data(), {4});
  std::vector<float> b = std::exchange(a, {});
  sink(u);
}

void modeKnownFromLiteral() {
  std::string mode = "gray";
  cv::Mat m = cv::imread("a", cv::IMREAD_GRAYSCALE);
  if (mode == "rgb")
    sink(torch::from_blob(m.data, {m.rows, m.cols, 3}, torch::kByte));
  else
    sink(torch::from_blob(m.data, {m.rows, m.cols}, torch::kByte));
}

void oneFlagForBoth(bool rgb) {
  cv::Mat m = cv::imread("a", rgb ? 1 : 0);
  sink(torch::from_blob(m.data, {m.rows, m.cols, rgb ? 3 : 1}, torch::kByte));
}

struct Cfg {
  bool rgb() const;
  std::string mode;
  float scale;
};

void oneGetterForBoth(const Cfg& c) {
  cv::Mat m = cv::imread("a", c.rgb() ? 1 : 0);
  sink(torch::from_blob(m.data, {m.rows, m.cols, c.rgb() ? 3 : 1}, torch::kByte));
}

void oneStringForBoth(const Cfg& c) {
  cv::Mat m = cv::imread("a", c.mode == "rgb" ? 1 : 0);
  sink(torch::from_blob(m.data, {m.rows, m.cols, c.mode == "rgb" ? 3 : 1}, torch::kByte));
}

void oneFractionForBoth(const Cfg& c) {
  cv::Mat m = cv::imread("a");
  if (c.scale != 1.5f) m.convertTo(m, CV_32F);
  sink(torch::from_blob(m.data, {m.rows, m.cols, 3}, c.scale != 1.5f ? torch::kFloat : torch::kByte));
}

void readBackwards() {
  const Tensor values = torch::ones({128});
  int left = 127;
  // proved: dtype, size, layout, lifetime, device
  while (coin() && left > 0) values.data_ptr<float>()[left--] = 0;
}

void filledOnlyInLateIterations() {
  std::vector<float> values{1};
  int warmUp = 0;
  for (int step = 0; step < 100; ++step) {
    if (step > 10) ++warmUp;
    if (warmUp > 10) values.push_back(1);
  }
  // proved: dtype, layout, device
  sink(torch::from_blob(values.data(), {50}));
}

static Tensor viewOrCopy(bool copies) {
  std::vector<float> values(4);
  // proved: dtype, size, layout, lifetime, device
  const Tensor view = torch::from_blob(values.data(), {4});
  return copies ? view.clone() : view;
}

static Tensor viewAfterConversion(cv::Mat image) {
  image.convertTo(image, CV_32F, 2);
  return torch::from_blob(image.data, {image.rows, image.cols});
}

void internalHelpersGivenSafeArguments() {
  const cv::Mat image(4, 4, CV_32F);
  sink(viewOrCopy(true) + viewAfterConversion(image));
}

Tensor copiedAccordingToItsSchema() {
  std::vector<float> values(8);
  // proved: dtype, size, layout, lifetime, device
  return torch::from_blob(values.data(), {8}).diff();
}

void conversionsWithNothingToDo() {
  Tensor label = torch::zeros({1}, torch::kLong);
  label.to(torch::kLong);
  sink(label);
}

float pointerIntoWhatMayBeTheArgument(const Tensor& scores) {
  // proved: layout
  const float* values = scores.contiguous().data_ptr<float>();
  return values[0];  // warning: tensor-unchecked-lifetime
}

void attributesReadAsTheirKinds() {
  torch::jit::Module net("net");
  net.register_attribute("depth", c10::IntType::get(), 4);
  net.register_buffer("scale", torch::ones({1}));
  // proved: kind
  sink(net.attr("scale").toTensor() * net.attr("depth").toInt());
}

void statisticsAsDoubles(const cv::Mat& image) {
  cv::Mat centre;
  cv::Mat spread;
  cv::meanStdDev(image, centre, spread);
  sink(torch::from_blob(spread.data, {3}, torch::kDouble));
}

void lineOfPairsAsTwoColumns() {
  const cv::Mat pairs(1, 40, CV_32FC2);
  sink(torch::from_blob(pairs.data, {40, 2}).t());
}

void weakPointerStaysLocked() {
  auto owner = std::make_shared<std::vector<float>>(4);
  const std::weak_ptr<std::vector<float>> watcher = owner;
  const auto locked = watcher.lock();
  // proved: dtype, size, layout, device
  const Tensor view = torch::from_blob(locked->data(), {4});
  owner = nullptr;
  sink(view);
}

void flatPixelsTransposedToPlanes() {
  const cv::Mat image(4, 6, CV_8UC3);
  sink(torch::from_blob(image.data, {72}, torch::kByte).view({-1, 3}).t().reshape({3, 4, 6}));
}

void pixelsCopiedIntoChannelsLast() {
  const cv::Mat image(4, 6, CV_32FC3);
  const Tensor target = torch::empty({1, 4, 6, 3}).permute({0, 3, 1, 2});
  std::memcpy(target.data_ptr(), image.data, target.nbytes());
}

void contiguousCopyWrittenToFile(std::ostream& file) {
  const Tensor table = torch::ones({3, 2}).t().contiguous();
  // proved: dtype, size, layout, lifetime, device
  file.write(static_cast<const char*>(table.data_ptr()), 24);
}

void matGrowsWithinItsReserve() {
  cv::Mat rows(1, 4, CV_32F);
  rows.reserve(8);
  const Tensor first = torch::from_blob(rows.data, {4}, torch::kFloat);
  rows.push_back(cv::Mat(1, 4, CV_32F));
  sink(first);
}

// proved: size, layout, lifetime, device
void weightedCountsAreFloats(const Tensor& labels) { torch::bincount(labels, torch::ones({4})).data_ptr<float>(); }
