"""Code that several sources or callers share: each caller's fault is its own, and a fix must suit them all."""

import unittest

from support import HEAD, ProjectTest, dangling

OVERRUN = "tensor-buffer-overrun"
HELPER = HEAD + "static at::Tensor wrap(float* data, int count) { return at::from_blob(data, {count}).clone(); }\n"


def caller(name, count):
    return f"at::Tensor {name}() {{\n  std::vector<float> pixels(4);\n  return wrap(pixels.data(), {count});\n}}\n"


class SharedCode(ProjectTest):
    def test_a_fault_of_the_helper_alone_is_reported_once(self):
        self.write("view.h", HEAD + "inline " + dangling())
        for name in "ab":
            self.write(f"{name}.cpp", '#include "view.h"\n')
        self.assert_finds([("view.h", 5)])

    def assert_blames(self, lines, run):
        """The callers' lines, which the notes name."""
        self.assertEqual([check for _, _, check in run.findings], [OVERRUN] * len(lines), run)
        named = {int(message[2]) for message in run.messages}
        self.assertEqual(named & {6, 10, 14}, set(lines), run)

    def test_each_faulty_caller_is_reported_by_both_tools(self):
        self.write("a.cpp", HELPER + caller("first", 8) + caller("right", 4) + caller("second", 8))
        self.assert_blames([6, 14], self.check(status=1))
        self.assert_blames([6, 14], self.clang_tidy("--checks=-*,tensor-*", "a.cpp"))

    def test_a_new_faulty_caller_is_not_in_the_baseline(self):
        self.write("a.cpp", HELPER + caller("first", 8))
        self.check("--write-baseline=base.json", status=0)
        self.write("a.cpp", HELPER + caller("first", 8) + caller("second", 8))
        self.assert_blames([10], self.check("--baseline=base.json", status=1))

    def test_a_new_faulty_caller_is_part_of_the_change(self):
        self.write("a.cpp", HELPER + caller("first", 8))
        self.git("init", "-q")
        self.git("add", ".")
        self.git("commit", "-qm", "first")
        self.write("a.cpp", HELPER + caller("first", 8) + caller("second", 8))
        self.assert_blames([10], self.check("--changed-since=HEAD", status=1))


class FixesOfSharedCode(ProjectTest):
    def assert_left_alone(self, name, *arguments):
        before = (self.root / name).read_text()
        self.check("--fix", *arguments, status=1)
        self.assertEqual((self.root / name).read_text(), before)

    def test_a_template_keeps_its_dtype_open(self):
        self.write("wrap.h", HEAD + "template <class T> at::Tensor wrap(T* p) { return at::from_blob(p, {4}).clone(); }\n")
        for name, element in ("right", "float"), ("wrong", "double"):
            self.write(f"{name}.cpp", f'#include "wrap.h"\nat::Tensor {name}() {{ {element} v[4] = {{}}; return wrap(v); }}\n')
        self.assert_left_alone("wrap.h")
        self.assert_left_alone("wrap.h", "wrong.cpp")

    def test_a_header_that_another_source_configures_otherwise(self):
        self.write("wrap.h", HEAD + "inline at::Tensor zeros() { Real v[4] = {}; return at::from_blob(v, {4}).clone(); }\n")
        self.write("wrong.cpp", 'using Real = double;\n#include "wrap.h"\n')
        self.write("right.cpp", 'using Real = float;\n#include "wrap.h"\n')
        self.assert_left_alone("wrap.h")
        self.assert_left_alone("wrap.h", "wrong.cpp")

    def test_a_header_that_every_source_finds_wrong_is_fixed(self):
        header = self.write("wrap.h", HEAD + "inline at::Tensor zeros() { double v[4] = {}; return at::from_blob(v, {4}).clone(); }\n")
        for name in "ab":
            self.write(f"{name}.cpp", '#include "wrap.h"\n')
        self.check("--fix", status=0)
        self.assertRegex(header.read_text(), "kDouble|kFloat64")

    def test_an_alias_that_is_written_later_is_not_cut(self):
        self.write("a.cpp", "#include <ATen/ATen.h>\n#include <cstring>\n"
                   "at::Tensor drain(float* out) {\n"
                   "  at::Tensor grid = at::ones({4, 6});\n"
                   "  at::Tensor part = grid.slice(1, 0, 3);\n"
                   "  std::memcpy(out, part.data_ptr<float>(), 12 * sizeof(float));\n"
                   "  part.zero_();\n"
                   "  return grid;\n}\n")
        self.check(status=1)
        self.check("--fix")
        self.assertNotIn("part = part.contiguous()", (self.root / "a.cpp").read_text())

    def test_a_shape_that_is_used_as_a_span_keeps_its_type(self):
        self.write("a.cpp", "#include <ATen/ATen.h>\n"
                   "at::Tensor rest() {\n"
                   "  auto shape = at::ones({2, 3, 4}).sizes();\n"
                   "  return at::zeros(shape.slice(1));\n}\n")
        self.assert_left_alone("a.cpp")


if __name__ == "__main__":
    unittest.main()
