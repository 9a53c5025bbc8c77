"""Faults that need the code of two sources."""

import unittest

from support import HEAD, ProjectTest

OVERRUN, DANGLING = "tensor-buffer-overrun", "tensor-dangling-buffer"
DECLARATION = "at::Tensor wrap(float* data, int count);\n"


def wrap(result="at::from_blob(data, {count}).clone()"):
    return f'#include "wrap.h"\nat::Tensor wrap(float* data, int count) {{ return {result}; }}\n'


def caller(count=8, name="load"):
    return f'#include "wrap.h"\nat::Tensor {name}() {{\n  std::vector<float> pixels(4);\n  return wrap(pixels.data(), {count});\n}}\n'


class CrossFile(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("wrap.h", HEAD + DECLARATION)
        self.write("wrap.cpp", wrap())
        self.write("load.cpp", caller())

    def expect(self, findings, *arguments):
        run = self.check(*arguments, status=1 if findings else 0)
        self.assertEqual(run.findings, findings, run)
        return run

    def commit(self):
        self.git("init", "-q")
        self.git("add", ".")
        self.git("commit", "-qm", "first")

    def test_the_finding_is_at_the_call_and_its_notes_cross_files(self):
        run = self.expect([("load.cpp", 4, OVERRUN)])
        self.assertRegex(run.out, r"wrap.cpp:2:\d+: note: the fault shows here")
        self.assertIn("1 faulty", run.err)

    def test_a_file_has_the_same_findings_whatever_is_named(self):
        for arguments in ["load.cpp"], ["."], ["--no-cache", "load.cpp"], ["load.cpp", "wrap.cpp"]:
            self.expect([("load.cpp", 4, OVERRUN)], *arguments)
        self.expect([], "wrap.cpp")

    def test_naming_one_file_parses_only_what_it_calls(self):
        self.write("other.cpp", caller(name="other"))
        run = self.expect([("load.cpp", 4, OVERRUN)], "--verbose", "load.cpp")
        self.assertIn("wrap.cpp", run.err)
        self.assertNotIn("other.cpp", run.err)

    def test_each_faulty_caller_and_no_right_one_is_reported(self):
        self.write("right.cpp", caller(4, "right"))
        self.write("second.cpp", caller(5, "second"))
        self.expect([("load.cpp", 4, OVERRUN), ("second.cpp", 4, OVERRUN)])

    def test_a_fault_of_the_callee_alone_is_reported_once(self):
        self.write("wrap.cpp", wrap("at::from_blob(std::vector<float>(8).data(), {count})"))
        self.assertEqual([name for name, _, _ in self.check(status=1).findings], ["wrap.cpp"])

    def test_a_view_that_a_callee_returns_dangles_in_its_caller(self):
        self.write("wrap.cpp", wrap("at::from_blob(data, {count})"))
        self.write("load.cpp", caller(4))
        self.expect([("load.cpp", 4, DANGLING)])

    def test_an_edit_to_the_callee_is_seen_and_relinks_only_its_callers(self):
        self.write("apart.cpp", HEAD + "int size();\nat::Tensor apart(float* p) { return at::from_blob(p, {size()}).clone(); }\n")
        self.write("size.cpp", "int size() { return 4; }\n")
        self.expect([("load.cpp", 4, OVERRUN)])
        self.write("wrap.cpp", wrap("at::from_blob(data, {count / 2}).clone()"))
        run = self.expect([], "--verbose", ".")
        self.assertRegex(run.err, "linked .*load.cpp")
        self.assertNotRegex(run.err, "(linked|analysed) .*apart.cpp|analysed .*load.cpp")

    def test_a_source_with_no_tensor_library_is_followed(self):
        self.write("load.cpp", HEAD + "int count();\nat::Tensor load() { float v[4] = {}; return at::from_blob(v, {count()}).clone(); }\n")
        self.write("count.cpp", "int count() { return 4; }\n")
        self.assertIn("size proved", self.expect([], "--sites", "load.cpp").out)
        self.write("count.cpp", "int count() { return 5; }\n")
        for _ in range(2):
            self.assertIn("1 with no tensor library", self.expect([("load.cpp", 4, OVERRUN)]).err)

    def test_main_may_declare_what_it_calls(self):
        self.write("load.cpp", HEAD + DECLARATION + "int main() {\n  float pixels[4] = {};\n  wrap(pixels, 8);\n}\n")
        self.expect([("load.cpp", 6, OVERRUN)])

    def test_a_class_keeps_its_fields_and_overriders_across_files(self):
        self.write("frame.h", HEAD + """struct Source { virtual ~Source(); virtual at::Tensor view() = 0; };
struct Frame : Source { explicit Frame(int size); at::Tensor view() override; std::vector<float> pixels; };
""")
        self.write("frame.cpp", """#include "frame.h"
Source::~Source() = default;
Frame::Frame(int size) : pixels(size) {}
at::Tensor Frame::view() { return at::from_blob(pixels.data(), {4}).clone(); }
""")
        use = '#include "frame.h"\nat::Tensor use() {{\n  Frame frame({});\n  Source& source = frame;\n  return source.view();\n}}\n'
        self.write("load.cpp", use.format(4))
        self.expect([])
        self.write("load.cpp", use.format(3))
        self.expect([("load.cpp", 5, OVERRUN)])

    def test_a_constant_is_known_in_the_file_that_reads_it(self):
        self.write("wrap.h", HEAD + DECLARATION + "extern const int kScale;\n")
        self.write("wrap.cpp", wrap("at::from_blob(data, {count * kScale}).clone()"))
        self.write("load.cpp", caller(4) + "const int kScale = 2;\n")
        self.expect([("load.cpp", 4, OVERRUN)])

    def test_static_functions_of_one_name_stay_apart(self):
        self.write("lib/util.cpp", wrap("at::from_blob(data, {scale(count)}).clone()").replace("at::Tensor wrap", "static int scale(int n) { return n; }\nat::Tensor wrap"))
        self.write("util.cpp", caller("scale(2)").replace("at::Tensor load", "static int scale(int n) { return 2 * n; }\nat::Tensor load"))
        for name in "wrap.cpp", "load.cpp":
            (self.root / name).unlink()
        self.expect([])

    def test_each_program_takes_its_nearest_definition(self):
        for folder, size in ("halves", "count / 2"), ("whole", "count"):
            self.write(f"{folder}/wrap.cpp", wrap(f"at::from_blob(data, {{{size}}}).clone()"))
            self.write(f"{folder}/load.cpp", caller())
        for name in "wrap.cpp", "load.cpp":
            (self.root / name).unlink()
        self.expect([("whole/load.cpp", 4, OVERRUN)])

    def test_a_call_with_two_equally_near_definitions_is_unknown(self):
        self.write("wrap_gpu.cpp", wrap())
        self.expect([])

    def test_another_program_lends_no_definition(self):
        self.write("a/load.cpp", caller().replace('#include "wrap.h"\n', HEAD + DECLARATION))
        (self.root / "load.cpp").unlink()
        self.expect([])

    def test_nolint_counts_at_either_end(self):
        self.write("wrap.cpp", wrap().rstrip() + f"  // NOLINT({OVERRUN})\n")
        self.expect([])
        self.write("wrap.cpp", wrap())
        self.expect([("load.cpp", 4, OVERRUN)])
        self.write("load.cpp", caller().replace("8);", "8);  // NOLINT"))
        self.expect([])

    def test_a_baseline_holds_for_a_file_alone(self):
        self.expect([], "--write-baseline=base.json", ".")
        self.write("second.cpp", caller(5, "second"))
        self.expect([], "--baseline=base.json", "load.cpp")
        self.expect([("second.cpp", 4, OVERRUN)], "--baseline=base.json", ".")

    def test_a_change_to_the_callee_counts_in_its_caller(self):
        self.write("wrap.cpp", wrap("at::from_blob(data, {half(count)}).clone()").replace("at::Tensor wrap", "int half(int);\nat::Tensor wrap"))
        self.write("half.cpp", "int half(int n) { return n / 2; }\n")
        self.commit()
        self.write("half.cpp", "int half(int n) { return n; }\n")
        self.expect([("load.cpp", 4, OVERRUN)], "--changed-since=HEAD", ".")

    def test_an_old_fault_across_files_is_no_part_of_a_change(self):
        self.commit()
        self.write("wrap.cpp", wrap() + "int added() { return 1; }\n")
        self.expect([], "--changed-since=HEAD", ".")

    def test_files_as_people_save_them(self):
        for name in "wrap.cpp", "load.cpp":
            text = (self.root / name).read_text()
            (self.root / name).unlink()
            (self.root / f"caf\u00e9 {name}").write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode() + b"// \xe9\r\n")
        self.expect([("caf\u00e9 load.cpp", 4, OVERRUN)])


if __name__ == "__main__":
    unittest.main()
