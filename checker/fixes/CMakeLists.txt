tt_library(tt_fixes SOURCES planner.cpp rewrites.cpp wraps.cpp LINK tt_checks)
tt_build_together(tt_fixes)
