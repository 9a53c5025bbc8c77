tt_library(tt_report
  SOURCES files.cpp github.cpp gitlab.cpp line_hashes.cpp outputs.cpp sarif.cpp site.cpp spelling.cpp text.cpp
    writers.cpp
  LINK tt_llvm_headers LLVM)
tt_library(tt_report_files SOURCES baseline.cpp fixes.cpp LINK tt_report)
tt_build_together(tt_report)
tt_build_together(tt_report_files)

tt_test(report_test SOURCES report_test.cpp LINK tt_report_files)
