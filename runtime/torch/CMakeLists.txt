target_sources(tensorsan_runtime PRIVATE attach.cpp ivalue_hooks.cpp pointer_hooks.cpp shape_hooks.cpp tensor_hooks.cpp)
