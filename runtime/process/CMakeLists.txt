target_sources(tensorsan_runtime PRIVATE allocator_hooks.cpp copy_hooks.cpp exec_hooks.cpp io_hooks.cpp lifecycle.cpp
                                         mapping_hooks.cpp modules.cpp operator_hooks.cpp
                                         sanitizer_hooks.cpp signal_hooks.cpp thread_hooks.cpp)
target_link_libraries(tensorsan_runtime PRIVATE tensorsan_restart)
# See the end of operator_hooks.cpp.
target_link_options(tensorsan_runtime PRIVATE LINKER:--wrap=_Znwm,--wrap=_ZdlPv,--wrap=_ZdlPvm)
