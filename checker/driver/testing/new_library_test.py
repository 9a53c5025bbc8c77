"""A library whose descriptor is the only change: example_library.cpp, linked into tensor-tidy-extended."""

import os
import unittest

from support import DANGLING, ProjectTest, execute

HEADER = """#pragma once
namespace lattice {
template <typename T> class Store {
 public:
  explicit Store(int count);
  ~Store();
  T* cells();
  int count() const;
  void regrow(int count);
  void load();
 private:
  T* cells_;
};
template <typename T> class Grid {
 public:
  Grid(void* cells, int rows, int columns);
 private:
  void* cells_;
};
class Solver {
 public:
  void attach(const Grid<float>& grid);
  void solve();
 private:
  void* state_;
};
void* reserve(int bytes);
void discard(void* block);
void giveUp();
}
"""
HEAD = "#include <lattice/grid.h>\nusing namespace lattice;\n"
RETURNS_GRID = "Grid<float> f() { Store<float> s(4); return Grid<float>(s.cells(), 2, 2); }\n"
ATTACHED = "Store<float> s(4); Solver v; v.attach(Grid<float>(s.cells(), 2, 2));"

# The body of a function, and what is found in it.
BODIES = {
    "Store<float> s(4); Grid<float> g(s.cells(), s.count(), 1);": None,
    "Store<float> s(4); Grid<float> g(s.cells(), s.count(), 2);": "tensor-buffer-overrun",
    "Store<int> s(4); Grid<float> g(s.cells(), 2, 2);": "tensor-dtype-mismatch",
    ATTACHED + "s.load(); v.solve();": None,
    ATTACHED + "s.regrow(8); v.solve();": DANGLING,
    ATTACHED + "s.regrow(8); giveUp(); v.solve();": None,
    "Grid<float> g(reserve(8), 2, 2);": "tensor-buffer-overrun",
    "void* p = reserve(16); Solver v; v.attach(Grid<float>(p, 2, 2)); v.solve(); discard(p);": None,
    "void* p = reserve(16); Solver v; v.attach(Grid<float>(p, 2, 2)); discard(p); v.solve();": DANGLING,
    "Store<float> s(4); Grid<float> a[] = {{s.cells(), 2, 2}}; s.load(); Solver v; v.attach(a[0]); v.solve();": None,
}


class NewLibrary(ProjectTest):
    def setUp(self):
        super().setUp()
        self.prefix = self.scratch / "installed"
        (self.prefix / "include/lattice").mkdir(parents=True)
        (self.prefix / "include/lattice/grid.h").write_text(HEADER)

    def check_extended(self, *arguments, installed=True):
        env = {"XDG_CACHE_HOME": str(self.scratch / "cache"), "Lattice_DIR": str(self.prefix) if installed else ""}
        return execute([os.environ["TENSOR_TIDY_EXTENDED"], *arguments], self.root, env)

    def test_is_found_and_checked_only_with_its_descriptor(self):
        self.write("a.cpp", HEAD + RETURNS_GRID)
        self.assertEqual(self.check_extended().findings, [("a.cpp", 3, DANGLING)])
        self.assertEqual(self.check("a.cpp", "--", f"-I{self.prefix}/include").findings, [])

    def test_each_effect(self):
        self.write("a.cpp", HEAD + "".join(f"void f{index}() {{ {body} }}\n" for index, body in enumerate(BODIES)))
        expected = [("a.cpp", line, check) for line, check in enumerate(BODIES.values(), 3) if check]
        run = self.check_extended()
        self.assertEqual(run.findings, expected, run)

    def test_a_copy_in_the_project_is_no_user_code(self):
        self.write("include/lattice/grid.h", HEADER + "namespace lattice { inline " + RETURNS_GRID + "}\n")
        self.write("a.cpp", HEAD + RETURNS_GRID.replace(" f(", " g("))
        self.assertEqual(self.check_extended("a.cpp", "--", "-Iinclude", installed=False).findings, [("a.cpp", 3, DANGLING)])

    def test_its_switch_is_turned_on(self):
        self.write("a.cpp", "#ifdef WITH_GRIDS\n" + HEAD + RETURNS_GRID + "#endif\n")
        self.assertEqual(self.check_extended().findings, [("a.cpp", 4, DANGLING)])

    def test_its_absence_is_named(self):
        self.write("a.cpp", HEAD + RETURNS_GRID)
        run = self.check_extended(installed=False)
        self.assertEqual(run.status, 2, run)
        self.assertIn("cannot find Lattice", run.err)


if __name__ == "__main__":
    unittest.main()
