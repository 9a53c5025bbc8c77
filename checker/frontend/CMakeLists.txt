tt_library(tt_frontend
  SOURCES check_program.cpp check_unit.cpp enumerators.cpp lower_calls.cpp lower_declarations.cpp lower_expressions.cpp
          lower_names.cpp lower_statements.cpp lower_types.cpp lowering.cpp unread_names.cpp user_code.cpp
  LINK tt_fixes tt_libraries)
tt_build_together(tt_frontend)

tt_test(stored_program_test SOURCES stored_program_test.cpp LINK tt_frontend ${TENSOR_TIDY_CLANG_CPP} LLVM
        DEFINE COMPILER="${LLVM_TOOLS_BINARY_DIR}/clang++")
