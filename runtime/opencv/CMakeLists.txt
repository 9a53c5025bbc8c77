target_sources(tensorsan_runtime PRIVATE attach.cpp header_hooks.cpp read_hooks.cpp)
