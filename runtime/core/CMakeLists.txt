tt_library(tensorsan_core
  SOURCES block_table.cpp borrows.cpp check_view.cpp container_types.cpp contents.cpp contradictions.cpp
          copied_layout.cpp copies.cpp dead_view.cpp guards.cpp helper.cpp hook.cpp large_stack.cpp libraries.cpp
          margins.cpp memory_facts.cpp options.cpp quarantine.cpp recent_frees.cpp release.cpp report.cpp reshapes.cpp
          session.cpp stack_trace.cpp state.cpp symbols.cpp traps.cpp view.cpp wording.cpp)
tensorsan_in_process(tensorsan_core)
tt_build_together(tensorsan_core)

if(TENSOR_TIDY_TESTS)
  get_target_property(sources tensorsan_core SOURCES)
  add_library(tensorsan_core_tsan STATIC ${sources})
  tt_product_target(tensorsan_core_tsan)
  target_compile_options(tensorsan_core_tsan PRIVATE -O0 -g1 PUBLIC -fsanitize=thread)
  target_link_options(tensorsan_core_tsan PUBLIC -fsanitize=thread)
  tt_build_together(tensorsan_core_tsan)
  set_target_properties(tensorsan_core_tsan PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  tt_test(tensorsan_core_test SOURCES core_test.cpp LINK tensorsan_core_tsan)
endif()
