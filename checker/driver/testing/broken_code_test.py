"""Code that does not compile, or that crashes the parser, costs only what it touches."""

import unittest

from support import CLEAN, FAULTY, HEAD, TORCH_HEAD, UNSEEN, ProjectTest, dangling


class BrokenCode(ProjectTest):
    def lines(self, text, *arguments):
        """Checks that findings are exactly on the lines marked `// found`."""
        self.write("a.cpp", text)
        run = self.check("-j1", "--checks=-tensor-unchecked-*", *arguments)
        marked = [number for number, line in enumerate(text.split("\n"), 1) if "// found" in line]
        self.assertEqual([line for _, line, _ in run.findings], marked, run)
        return run

    def test_a_gap_that_costs_no_site_passes(self):
        self.write("a.cpp", "#include <boost_like/gone.hpp>\n" + CLEAN.replace("  return", "  mend(pixels);\n  return"))
        self.write("b.cpp", CLEAN + "int broken = ;\n#if 0\nauto p = t.data_ptr<float>();\n#endif\n")
        run = self.check("--sites", status=0)
        self.assertIn("2 files with missing headers or compile errors", run.err)
        self.assertRegex(run.out, r"a.cpp.*size unknown \(.*missing header 'boost_like/gone.hpp'")

    def test_tensor_code_that_a_missing_header_hides_exits_2(self):
        for text in (
            '#include "common.h"\nvoid f(float* p) { cv::Mat m(4, 4, CV_32F, p); }\n',
            '#include "common.h"\nusing namespace cv;\nvoid f(float* p) { Mat m(4, 4, CV_32F, p); }\n',
            HEAD + "#include <ATen/ops/no_such_operator.h>\n",
            HEAD + '#include "config.h"\n#if WITH_VIEWS\n' + dangling() + "#endif\n",
        ):
            self.write("a.cpp", text)
            self.check("a.cpp", "--", status=2)

    def test_a_generated_header_is_read_from_its_template(self):
        self.write("cmake/config.h.in", "\ufeff#cmakedefine WITH_GPU\r\n#cmakedefine01 FAST\r\n#define SIZE @SIZE@\nusing Real = double;\n")
        self.write("a.cpp", HEAD + '#include "config.h"\nat::Tensor f() {\n  Real v[4 + FAST] = {};\n  return at::from_blob(v, {4}).clone();\n}\n')
        run = self.check(status=1)
        self.assertEqual(run.findings, [("a.cpp", 6, "tensor-dtype-mismatch")], run)
        self.assertNotIn("missing headers", run.err)

    def test_incomplete_exits_2_and_says_why(self):
        for name in "ab":
            self.write(f"{name}.cpp", UNSEEN)
        self.write("d.cpp", HEAD + "at::Tensor f(float* p) { return at::from_blob(p, {4} @); }\n")
        run = self.check(status=2)
        self.assertRegex(run.err, "a.cpp:1:1: cannot find the header 'gone.h', in a.cpp and 1 more; .*--extra-arg=-I")
        self.assertRegex(run.err, r"d.cpp:3:\d+: does not compile")
        self.assertIn("b.cpp:2:", self.check("--verbose", status=2).err)
        self.assertIn("3 files not fully analysed", self.check("--allow-incomplete", status=0).err)
        self.write("c.cpp", FAULTY)
        self.check(status=1)

    def test_faults_are_found_among_unknown_names(self):
        self.lines("#include <QWidget>\n" + TORCH_HEAD + """
using namespace Sim;
class SIM_EXPORT Window : public QWidget {
  Q_OBJECT
 public slots:
  torch::Tensor inClass(const QString& name, Sim::Context* context) {
    std::vector<float> values(4);
    ui->label->setText(Qt::tr(name));
    return torch::from_blob(values.data(), {4});  // found
  }
 signals:
  void done();
 private:
  QTimer timer;
};
struct Kernel : Sim::KernelImpl {
  torch::Tensor outOfLine(Sim::Context& context, Sim::Vec3 origin);
  Sim::Array forces;
};
torch::Tensor Kernel::outOfLine(Context& context, Vec3 origin) {
  std::vector<float> values(context.size());
  forces.initialize<float>(context, "forces");
  return torch::from_blob(values.data(), {4});  // found
}
torch::Tensor freeFunction(Context* context, Eigen::Matrix<float, 3, 3> rotation, QList<int>& list) {
  std::vector<float> values(4);
  return torch::from_blob(values.data(), {4});  // found
}
torch::Tensor templateFirst(QList<int>& list, const Eigen::Matrix<float, 3, 3>& rotation) {
  std::vector<float> values(4);
  return torch::from_blob(values.data(), {4});  // found
}
Eigen::Matrix<float, 3, 3> templateResult(torch::Tensor t) {
  t.to(torch::kFloat); t.print();  // found
}
torch::Tensor Undeclared::method(int size) {
  std::vector<float> values(size + member);
  return torch::from_blob(values.data(), {4});  // found
}
void inBranches(torch::Tensor t, Mode mode) {
  try {
    switch (mode) {
      case Mode::Fast:
        t.to(torch::kFloat); t.print();  // found
    }
    while (auto* item = NEXT(queue)) {
      t.to(torch::kFloat); t.print();  // found
    }
    connect(button, &QButton::clicked, [=](const Event& event) {
      t.to(torch::kFloat); t.print();  // found
    });
  } catch (const Sim::Error& error) {
  }
}
torch::Tensor unknownElements() {
  Vec3 box[3];
  return torch::from_blob(box, {3, 3}, torch::kFloat64);  // found
}
void inLoop(QStringList names, torch::Tensor t) {
  for (const auto& name : names) {
    t.to(torch::kFloat); t.print();  // found
  }
}
template <class T> torch::Tensor inTemplate() {
  std::vector<T> values(4);
  return torch::from_blob(values.data(), {4});  // found
}
torch::Tensor instantiates() { return inTemplate<float>().clone(); }
TEST_CASE("a framework is missing") {
  torch::Tensor t = torch::ones({2});
  REQUIRE(t.numel() == EXPECTED);
  t.to(torch::kDouble); t.print();  // found
}
""")

    def test_loops_over_broken_ranges_keep_their_bodies(self):
        heads = ("for (auto& item : engine.items())", "for(const auto&[key,value]:registry)", "for (auto x : {1, MAX})",
                 "for (Item item : QList<Item>())", "for (const QPair<int, int>& pair : numbers)", "for (auto row : t)",
                 "for each (auto number in numbers)", "for (auto& a : outer()) for (auto& b : a.inner())")  # fmt: skip
        run = self.lines("#include <gone.h>\n" + TORCH_HEAD + "".join(f"""
void loop{index}(torch::Tensor t, Engine engine, std::vector<int> numbers) {{
  {head} {{
    if (engine.done()) break;
    t.to(torch::kFloat); t.print();  // found
  }}
}}""" for index, head in enumerate(heads)) + """
struct Inline {
  void lambda(torch::Tensor t) { [&] { for (auto& x : xs) t.to(torch::kFloat); }(); t.print(); }  // found
};
torch::Tensor goodLoopInABrokenOne(std::vector<std::vector<double>>& images) {
  for (auto& camera : cameras)
    for (auto& image : images) return torch::from_blob(image.data(), {4}).clone();  // found
  return {};
}
""")
        self.assertIn("[&] { for (auto& x : xs) t.to", run.out, "the excerpt shows what the user wrote")
        self.assertNotIn("tensor_tidy", run.err)

    def test_unknown_templates_and_macros_cost_no_function(self):
        self.write("net.h", """#pragma once
class NETLIB Net : public Base<Net, 3> {
  DECLARE_TYPE(Net)
  torch::Tensor first() { std::vector<float> values(4); return torch::from_blob(values.data(), {4}); }
 public:
  torch::Tensor outOfLine(const QVector<QPair<int, float>>& weights, std::vector<Box<2>> boxes);
};
""")
        self.write("a.cpp", "#include <gone.h>\n" + TORCH_HEAD + """#include "net.h"
torch::Tensor Net::outOfLine(const QVector<QPair<int, float>>& weights, std::vector<Box<2>> boxes) {
  std::vector<float> values(weights.size());
  return torch::from_blob(values.data(), {4});
}
void parameter(py::array_t<float> array, torch::Tensor t) { t.to(torch::kFloat); t.print(); }
void qualified(Eigen::MatrixXf matrix, torch::Tensor t) { t.to(torch::kFloat); t.print(); }
void callback(Node node, torch::Tensor t) {
  node.subscribe<msg::Image>("camera", [&](msg::Image::SharedPtr image) { t.to(torch::kFloat); t.print(); });
}
void statement(torch::Tensor t) {
  Py_BEGIN_ALLOW_THREADS
  t.to(torch::kFloat); t.print();
  Py_END_ALLOW_THREADS
}
template <class T> struct Traits;
template <> struct Traits<lib::View<lib::Byte>> { void f(torch::Tensor t) { t.to(torch::kFloat); t.print(); } };
""")
        expected = [("a.cpp", line) for line in (7, 9, 10, 12, 16, 20)] + [("net.h", 4)]
        for source in ("on a preamble", "from the cache"):
            run = self.check("-j1", "--verbose", status=1)
            self.assertEqual([finding[:2] for finding in run.findings], expected, run)
            self.assertIn(source, run.err)
        self.check("--fix")
        self.assertIn("(py::array_t<float> array, torch::Tensor t) { t = t.to", (self.root / "a.cpp").read_text())

    def test_a_broken_size_hides_no_other_fault(self):
        self.lines("#include <gone.h>\n" + TORCH_HEAD + """
torch::Tensor dangling(const lib::Matrix& m, Index n) {
  std::vector<float> values(4);
  return torch::from_blob(values.data(), {m.rows(), 2, n, (int64_t)m.shape[0]});  // found
}
torch::Tensor mistyped(std::vector<double>& values) {
  return torch::from_blob(values.data(), {count(1, 2)}).view({-1, WIDTH}).clone();  // found
}
torch::Tensor correct(const lib::Matrix& m) {
  std::vector<float> values(m.rows() * m.cols());
  std::vector<float> one(1);
  return torch::from_blob(values.data(), {m.rows(), m.cols()}).clone() + torch::from_blob(one.data(), {N, M});
}
""")

    def test_code_for_older_libraries(self):
        run = self.lines(TORCH_HEAD + """
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
torch::Tensor load(const char* list) {
  std::ifstream names(list);
  cv::Mat image = cv::imread("a.png", CV_LOAD_IMAGE_COLOR);
  cv::cvtColor(image, image, CV_BGR2RGB);
  return torch::from_blob(image.data, {image.rows, image.cols, 3}).clone();  // found
}
""")
        self.assertNotIn("not fully", run.err)

    def test_libtorch_itself_is_never_allowed_to_be_missing(self):
        self.write("a.cpp", FAULTY.replace("ops/from_blob.h", "ATen.h"))
        self.assert_refuses("cannot find LibTorch, which a.cpp includes", "--allow-incomplete", "--", "-nostdinc", "-I.")

    def test_no_other_library_is_allowed_to_be_missing(self):
        for library, header in (("ONNX Runtime", "onnxruntime_cxx_api.h"), ("ONNX Runtime", "ort/onnxruntime_c_api.h"),
                                ("OpenVINO", "openvino/runtime/core.hpp"), ("LibTorch", "ATen/ops/from_blob.h")):  # fmt: skip
            self.write("a.cpp", f"#include <{header}>\n")
            self.assert_refuses(f"cannot find {library}, which a.cpp includes", "--allow-incomplete", "--", "-nostdinc", "-I.")

    def test_nor_is_one_that_a_header_gets_from_its_includer(self):
        self.write("a.cpp", '#include <openvino/openvino.hpp>\n#include "a.h"\n')
        self.write("a.h", "ov::Tensor input();\n")
        self.assert_refuses("cannot find OpenVINO", "--allow-incomplete", "a.h")

    def test_an_optional_part_of_a_library_is_allowed_to_be_missing(self):
        self.write("a.cpp", "#include <opencv2/no_such_module.hpp>\n")
        self.check("--allow-incomplete", status=0)

    def test_broken_code_never_makes_a_finding(self):
        run = self.lines("#include <gone.h>\n" + TORCH_HEAD + """
torch::Tensor reassigned() {
  std::vector<float> values(4);
  auto t = torch::from_blob(values.data(), {4});
  t = engine::process(t, MODE);
  return t;
}
torch::Tensor droppedStatement() {
  std::vector<float> values(4);
  auto t = torch::from_blob(values.data(), {4});
  t = static_cast<Holder<int>>(t).copy(;
  return t;
}
torch::Tensor droppedBranch(bool copy) {
  std::vector<float> values(4);
  auto t = torch::from_blob(values.data(), {4});
  if (copy) t = Holder<int>(t); else t = t.clone();
  return t;
}
torch::Tensor resizedUnseen() {
  std::vector<float> values(1);
  Loader<float>::fill(values, 100);
  return torch::from_blob(values.data(), {100}).clone();
}
torch::Tensor unknownSize() {
  std::vector<Vec3> points(2);
  BYTE bytes[16];
  return torch::from_blob(points.data(), {2, 3}).clone() + torch::from_blob(bytes, {16}, torch::kUInt8);
}
std::vector<torch::Tensor> unknownItems(std::vector<float>& shared) {
  std::vector<torch::Tensor> kept;
  for (const std::vector<float>& row : table.rows()) kept.push_back(torch::from_blob((void*)row.data(), {100}));
  for (std::vector<float> row : table.rows()) kept.push_back(torch::from_blob(row.data(), {100}).clone());
  for (auto row : kept[0]) row.data_ptr<double>();
  return kept;
}
torch::Tensor changedByTheRange() {
  std::vector<float> values(1);
  for (auto& part : fill(values)) return torch::from_blob(values.data(), {100}).clone();
  return torch::from_blob(values.data(), {100}).clone();
}
torch::Tensor changedByAMacro() {
  std::vector<float> values(1);
  GROW_TO(values, 100)
  return torch::from_blob(values.data(), {100}).clone();
}
template <class T> void noTypename() { std::vector<T>::iterator at; }
torch::Tensor nearMiss(std::vector<float>& value) {
  std::vector<double> values1(4);
  return torch::from_blob(values2.data(), {4}).clone();
}
""")
        self.assertEqual(run.status, 2)
        self.assertNotIn("crashed", run.err)

    def test_logical_operators_get_the_right_operator(self):
        run = self.lines(TORCH_HEAD + """
void masks(torch::Tensor a, torch::Tensor b) {
  auto right = (a <= b) | (b <= 1);
  auto either = (a <= b) || (b <= 1);  // found
  auto both = a && b;  // found
  auto neither = !a;  // found
}
""")
        for operator in ("use '|'", "use '&'", "use '~'"):
            self.assertIn(operator, run.out)

    def test_a_crash_or_runaway_costs_one_file(self):
        # With no headers, and z.cpp cached, nothing else comes near the limit on a slow machine.
        self.write("crash.cpp", "struct Tensor;\n#pragma clang __debug crash\n")
        doubling = "".join(f"#define M{i + 1} M{i} M{i}\n" for i in range(60))
        self.write("runaway.cpp", "struct Tensor;\n#define M0\n" + doubling + "constexpr int x = 1 M60;\n")
        self.write("z.cpp", FAULTY)
        self.check("z.cpp", status=1)
        run = self.assert_finds([("z.cpp", 5)], "--timeout=1", ".")
        self.assertRegex(run.err, r"crash.cpp: the checker crashed")
        self.assertRegex(run.err, r"runaway.cpp: gave up after 1 s|1 file with missing headers or compile errors")


if __name__ == "__main__":
    unittest.main()
