tt_library(tt_compare
  SOURCES arrangement.cpp closeness.cpp command.cpp difference_picture.cpp explain.cpp scaling.cpp
  LINK tt_images tt_report)
tt_build_together(tt_compare)

if(TENSOR_TIDY_TESTS)
  add_test(NAME compare COMMAND ${TENSOR_TIDY_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/compare_test.py)
  set_tests_properties(compare PROPERTIES ENVIRONMENT TENSORSAN=$<TARGET_FILE:tensorsan>)
endif()
