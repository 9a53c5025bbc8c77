"""--changed-since, on real git repositories."""

import unittest

from support import CLEAN, FAULTY, HEAD, ProjectTest, dangling


class ChangedSince(ProjectTest):
    SINCE = "--changed-since=base"

    def setUp(self):
        super().setUp()
        self.write("a.cpp", FAULTY)
        self.write("setting.h", "#define FINISH(mat) mat.clone()\n")
        self.write("b.cpp", '#include "setting.h"\n' + FAULTY.replace("return at::", "auto m = at::").replace("\n}", "\n  return FINISH(m);\n}"))
        self.write("c.cpp", FAULTY.replace("return at::", "auto m = at::").replace("\n}", "\n  m = m.clone();\n  return m;\n}"))
        self.git("init")
        self.commit()
        self.git("tag", "base")

    def commit(self, repository=None):
        self.git("add", ".", cwd=repository)
        self.git("commit", "-m", "all", cwd=repository)

    def edit(self, name, old, new):
        self.write(name, (self.root / name).read_text().replace(old, new))

    def test_old_findings_stay_quiet(self):
        self.write("README.md", "text")
        self.assertIn("touches none of the C++", self.assert_finds([], self.SINCE).err)
        self.edit("a.cpp", "  std::vector<float>", "  int unrelated = 0;\n  std::vector<float>")
        self.assert_finds([], self.SINCE)
        self.git("mv", "a.cpp", "moved.cpp")
        self.assert_finds([], self.SINCE)

    def test_a_move_from_where_nothing_was_checked(self):
        self.write("off/.clang-tidy", "Checks: -tensor-dangling-*\n")
        self.write("src/kept.cpp", CLEAN)
        names = ["attic/a.cpp", "src/.old/b.cpp", "src/legacy/c.cpp", "src/d.cpp.txt", "src/vendor/e.h", "off/f.cpp", "src/sub/g.cpp"]
        for name in names:
            self.write(name, HEAD + dangling("fault_" + name.split("/")[-1][0] * 40))
        self.commit()
        for name in names:
            self.git("mv", name, "src/" + name.split("/")[-1].removesuffix(".txt"))
        moved_in = [(f"src/{name}", 5) for name in ("a.cpp", "b.cpp", "c.cpp", "d.cpp", "e.h", "f.cpp")]
        self.assert_finds(moved_in, "--changed-since=HEAD", "--exclude=legacy", "src")
        self.assert_finds(moved_in[1:], "--changed-since=HEAD", "--exclude=legacy", ".")
        self.assert_finds(moved_in[:1], "--changed-since=HEAD", "src/a.cpp")

    def test_a_header_that_moves_into_a_relative_filter(self):
        self.write(".clang-tidy", "HeaderFilterRegex: '^\\./shown/'\n")
        self.write("hidden/view.h", HEAD + "inline " + dangling())
        self.write("d.cpp", '#include "view.h"\n')
        self.commit()
        self.git("mv", "hidden", "shown")
        self.assert_finds([("shown/view.h", 5)], "--changed-since=HEAD", "d.cpp", "--", "-I./hidden", "-I./shown")

    def test_changed_lines_and_new_files(self):
        self.edit("a.cpp", "2, 2", "2,  2")
        self.git("commit", "-am", "second")
        self.write("new ü.cpp", FAULTY)
        self.assert_finds([("a.cpp", 5), ("new ü.cpp", 5)], self.SINCE)

    def test_a_changed_note(self):
        self.edit("c.cpp", "  m = m.clone();\n", "")
        self.git("commit", "-am", "second")
        self.edit("c.cpp", "2, 2", "2,  2")
        self.assert_finds([("c.cpp", 6)], "--changed-since=HEAD")

    def test_faults_caused_from_afar(self):
        self.edit("setting.h", ".clone()", "")
        self.edit("c.cpp", "  m = m.clone();\n", "")
        self.assert_finds([("b.cpp", 7), ("c.cpp", 6)], self.SINCE)

    def test_a_deleted_header(self):
        (self.root / "setting.h").unlink()
        self.assertIn("cannot find the header 'setting.h'", self.check(self.SINCE, "--verbose").err)

    def test_an_included_file_of_any_name(self):
        self.write("setting.def", "#define FAULT 0\n")
        self.write("d.cpp", f'#include "setting.def"\n{HEAD}#if FAULT\n{dangling()}#endif\n')
        self.commit()
        self.write("setting.def", "#define FAULT 1\n")
        self.assert_finds([("d.cpp", 7)], "--changed-since=HEAD")

    def test_a_link_that_points_elsewhere(self):
        self.write("other.h", "#define FINISH(mat) mat\n")
        (self.root / "setting.h").rename(self.root / "first.h")
        (self.root / "setting.h").symlink_to("first.h")
        self.commit()
        (self.root / "setting.h").unlink()
        (self.root / "setting.h").symlink_to("other.h")
        self.assert_finds([("b.cpp", 7)], "--changed-since=HEAD")

    def test_a_submodule(self):
        library = self.root / "lib"
        self.write("lib/old.cpp", FAULTY)
        self.write("lib/edited.cpp", CLEAN)
        self.git("init", cwd=library)
        self.commit(library)
        self.commit()
        self.git("tag", "added")
        self.git("config", "diff.ignoreSubmodules", "all")
        self.assert_finds([], "--changed-since=added")
        self.write("lib/new.cpp", FAULTY)
        self.assert_finds([("lib/new.cpp", 5)], "--changed-since=added", "lib/new.cpp", "a.cpp")
        self.write("lib/edited.cpp", FAULTY)
        self.commit(library)
        hook = {"GIT_DIR": str(self.root / ".git"), "GIT_INDEX_FILE": str(self.root / ".git/index")}
        self.assert_finds([("lib/edited.cpp", 5), ("lib/new.cpp", 5)], "--changed-since=added", env=hook)

    def test_paths_in_two_repositories(self):
        self.git("clone", ".", "../second")
        (self.scratch / "second/new.cpp").write_text(FAULTY)
        self.assert_finds([("second/new.cpp", 5)], self.SINCE, self.root, "second", cwd=self.scratch)

    def test_no_pass_without_history(self):
        self.assert_refuses("unknown revision 'nope'", "--changed-since=nope")
        self.assert_refuses("unknown revision", "--changed-since=--output=x")
        self.git("commit", "--allow-empty", "-m", "second")
        self.git("clone", "--depth=1", self.root.as_uri(), str(self.scratch / "shallow"))
        self.assert_refuses("shallow clone", "--changed-since=HEAD~1", cwd=self.scratch / "shallow")
        (self.root / ".git").rename(self.scratch / "away")
        self.assert_refuses("not a git repository", self.SINCE)


if __name__ == "__main__":
    unittest.main()
