target_sources(tensorsan_runtime PRIVATE binding_hooks.cpp value_hooks.cpp)
