tt_library(tt_analysis
  SOURCES analyse.cpp borrowing.cpp branches.cpp call.cpp calls.cpp constraints.cpp divisions.cpp exposure.cpp
          expressions.cpp feasibility.cpp geometry.cpp interpreter.cpp journal.cpp jumps.cpp lattices.cpp lifetimes.cpp
          linkage.cpp loops.cpp machine.cpp memory.cpp merge.cpp outcomes.cpp places.cpp polynomial.cpp reasons.cpp
          runner.cpp slice.cpp solver.cpp state.cpp statements.cpp symbols.cpp unfollowed_calls.cpp widening.cpp
  LINK tt_ir)
tt_build_together(tt_analysis)

tt_test(analysis_test SOURCES analysis_test.cpp lattices_test.cpp LINK tt_analysis LLVM)
