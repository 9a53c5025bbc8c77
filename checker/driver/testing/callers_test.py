"""Code that several sources or callers share."""

import unittest

from support import HEAD, ProjectTest, dangling


class SharedCode(ProjectTest):
    def test_a_fault_of_the_helper_alone_is_reported_once(self):
        self.write("view.h", HEAD + "inline " + dangling())
        for name in "ab":
            self.write(f"{name}.cpp", '#include "view.h"\n')
        self.assert_finds([("view.h", 5)])


if __name__ == "__main__":
    unittest.main()
