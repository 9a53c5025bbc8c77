tt_library(tensorsan_start SOURCES start.cpp)
set_target_properties(tensorsan_start PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${TENSORSAN_SUPPORT_DIR}/link)
install(TARGETS tensorsan_start DESTINATION lib/tensorsan/link)

tt_library(tensorsan_restart SOURCES restart.cpp)
tensorsan_in_process(tensorsan_restart)

add_library(tensorsan_stub SHARED stub.cpp)
tt_product_target(tensorsan_stub)
set_target_properties(tensorsan_stub PROPERTIES OUTPUT_NAME tensorsan-link LIBRARY_OUTPUT_DIRECTORY ${TENSORSAN_SUPPORT_DIR})
target_link_libraries(tensorsan_stub PRIVATE tensorsan_restart)
target_compile_options(tensorsan_stub PRIVATE -O2)
target_link_options(tensorsan_stub PRIVATE -static-libstdc++ LINKER:--exclude-libs,ALL LINKER:-z,initfirst)
install(TARGETS tensorsan_stub LIBRARY DESTINATION lib/tensorsan)
