find_library(TENSOR_TIDY_CLANG_TIDY clangTidy REQUIRED PATHS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH)

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/checks/tensor-*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
set(page_lookups "")
foreach(page IN LISTS pages)
  cmake_path(GET page STEM check)
  file(READ ${page} text)
  string(APPEND page_lookups "  if (check == \"${check}\") return R\"page(${text})page\";\n")
endforeach()
configure_file(check_pages.cpp.in check_pages.cpp @ONLY)

tt_library(tt_driver_project
  SOURCES
    cache/inputs.cpp cache/store.cpp
    project/changes.cpp project/configuration.cpp project/database.cpp project/file_tree.cpp project/flags.cpp
    project/git.cpp project/header_index.cpp project/includers.cpp project/installed_libraries.cpp project/project.cpp
  LINK tt_tidy ${TENSOR_TIDY_CLANG_TIDY} ${TENSOR_TIDY_CLANG_CPP} LLVM)

tt_library(tt_driver_parse
  SOURCES
    parse/analyse.cpp parse/build_preamble.cpp parse/compiler.cpp parse/include_tracker.cpp parse/lean_parse.cpp
    parse/library_switches.cpp parse/linked.cpp parse/plain_findings.cpp parse/preamble_fit.cpp
    parse/predefined_macros.cpp parse/preludes.cpp parse/raw_tokens.cpp parse/recording_files.cpp parse/repairs.cpp parse/scan.cpp
    parse/stand_in_headers.cpp parse/unknown_names.cpp parse/unseen_code.cpp
  LINK tt_driver_project)
target_compile_definitions(tt_driver_parse PRIVATE TENSOR_TIDY_CLANG="${LLVM_TOOLS_BINARY_DIR}/clang")

tt_library(tt_driver
  SOURCES
    link/cross_file.cpp link/name_index.cpp link/resolver.cpp
    schedule/preamble_catalog.cpp schedule/scheduler.cpp schedule/workers.cpp command_line.cpp fix_trial.cpp
    gap_summary.cpp gate.cpp output.cpp repeats.cpp unknown_sites.cpp
  LINK tt_driver_parse)
target_compile_definitions(tt_driver PUBLIC TENSOR_TIDY_VERSION="${PROJECT_VERSION}")

foreach(library IN ITEMS tt_driver_project tt_driver_parse tt_driver)
  tt_build_together(${library})
endforeach()

add_executable(tensor-tidy main.cpp ${CMAKE_CURRENT_BINARY_DIR}/check_pages.cpp)
tt_product_target(tensor-tidy)
target_link_libraries(tensor-tidy PRIVATE tt_driver)
set_target_properties(tensor-tidy PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS tensor-tidy RUNTIME DESTINATION bin)

tt_test(driver_test SOURCES driver_test.cpp LINK tt_driver_project)

if(TENSOR_TIDY_TESTS)
  # The same program, with one more descriptor.
  add_executable(tensor-tidy-extended main.cpp ${CMAKE_CURRENT_BINARY_DIR}/check_pages.cpp testing/example_library.cpp)
  tt_product_target(tensor-tidy-extended)
  target_link_libraries(tensor-tidy-extended PRIVATE tt_driver)
  set_target_properties(tensor-tidy-extended PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

  set(environment
    TENSOR_TIDY_EXTENDED=$<TARGET_FILE:tensor-tidy-extended>
    TENSOR_TIDY=$<TARGET_FILE:tensor-tidy>
    TENSOR_TIDY_PLUGIN=$<TARGET_FILE:tensor-tidy-plugin>
    TENSORSAN=$<TARGET_FILE:tensorsan>
    LLVM_BIN=${LLVM_TOOLS_BINARY_DIR})
  foreach(suite IN ITEMS broken_code cache callers changes compilers cross_file equivalence formats gate new_library
                         opencv project sites)
    add_test(NAME driver.${suite}
             COMMAND ${TENSOR_TIDY_PYTHON} -BEs -X utf8 ${CMAKE_CURRENT_SOURCE_DIR}/testing/${suite}_test.py)
    set_tests_properties(driver.${suite} PROPERTIES ENVIRONMENT "${environment}")
  endforeach()
  set_tests_properties(driver.equivalence PROPERTIES COST 100)
endif()
