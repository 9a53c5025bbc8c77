# The build tree has the layout of an installed one, so find_package takes either.
set(package ${PROJECT_BINARY_DIR}/lib/cmake/TensorTidy)
configure_file(cmake/TensorTidyConfig.cmake ${package}/TensorTidyConfig.cmake COPYONLY)
configure_file(cmake/TensorTidyFunctions.cmake ${package}/TensorTidyFunctions.cmake COPYONLY)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(${package}/TensorTidyConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(DIRECTORY ${package} DESTINATION lib/cmake)

configure_file(clang-tidy-tensor.in ${PROJECT_BINARY_DIR}/bin/clang-tidy-tensor @ONLY)
install(PROGRAMS ${PROJECT_BINARY_DIR}/bin/clang-tidy-tensor DESTINATION bin)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION share/doc/tensor-tidy)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Debian.cmake)
else()
  add_custom_target(tensor-tidy-tools)
  add_dependencies(tensor-tidy-tools tensor-tidy tensorsan)
  set_property(GLOBAL PROPERTY TENSOR_TIDY_BIN ${PROJECT_BINARY_DIR}/bin)
  include(cmake/TensorTidyFunctions.cmake)
endif()

if(TENSOR_TIDY_TESTS)
  foreach(name cmake-libraries fetch-content gate github-action github-workflow gitlab-job install plugin pre-commit)
    add_test(NAME ci.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/${name}.sh ${PROJECT_BINARY_DIR})
    set_tests_properties(ci.${name} PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()
  # CTest starts the costly tests first.
  set_tests_properties(ci.fetch-content ci.gate ci.install PROPERTIES COST 60)
endif()
