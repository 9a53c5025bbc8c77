tt_library(tt_ir SOURCES dump.cpp element.cpp link.cpp program.cpp storage.cpp walk.cpp LINK tt_llvm_headers)
tt_build_together(tt_ir)
