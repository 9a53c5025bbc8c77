# The two functions that find_package(TensorTidy) and FetchContent both give.
# The global property TENSOR_TIDY_BIN names the tools' folder. Where the tools are built along with the user's
# project, the target tensor-tidy-tools builds them.

# The functions keep these policies, however old a CMake the project asks for.
cmake_policy(VERSION 3.20)

# The project's own targets that TARGET links or takes objects from, directly or not. It leaves out imported and
# fetched ones, and those with a check of their own.
function(_tensor_tidy_libraries target result)
  set(found "")
  set(pending ${target})
  while(NOT pending STREQUAL "")
    list(POP_FRONT pending user)
    get_property(private TARGET ${user} PROPERTY LINK_LIBRARIES)
    get_property(public TARGET ${user} PROPERTY INTERFACE_LINK_LIBRARIES)
    get_property(objects TARGET ${user} PROPERTY SOURCES)
    list(FILTER objects INCLUDE REGEX "TARGET_OBJECTS:")
    set(items ${private} ${public} ${objects})
    list(FILTER items EXCLUDE REGEX "/")
    # A generator expression cannot be evaluated yet, so each target that it names counts.
    string(REGEX MATCHALL "[A-Za-z0-9_.+-]+(::[A-Za-z0-9_.+-]+)*" names "${items}")
    foreach(name IN LISTS names)
      if(NOT TARGET ${name})
        continue()
      endif()
      get_property(library TARGET ${name} PROPERTY NAME)
      get_property(imported TARGET ${library} PROPERTY IMPORTED)
      get_property(checked TARGET ${library} PROPERTY TENSOR_TIDY_CHECKED)
      get_property(folder TARGET ${library} PROPERTY SOURCE_DIR)
      if(NOT imported AND NOT checked AND NOT folder MATCHES "/_deps/" AND NOT library IN_LIST found)
        list(APPEND found ${library})
        list(APPEND pending ${library})
      endif()
    endforeach()
  endwhile()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# Runs once the whole project is read, since libraries may be linked, and defined, after the call.
function(_tensor_tidy_list_sources target)
  _tensor_tidy_libraries(${target} libraries)
  foreach(member IN LISTS target libraries)
    set_property(TARGET ${member} PROPERTY EXPORT_COMPILE_COMMANDS ON)
    set(folder "$<TARGET_PROPERTY:${member},SOURCE_DIR>")
    set(sources "$<TARGET_GENEX_EVAL:${member},$<TARGET_PROPERTY:${member},SOURCES>>")
    set(sources "$<FILTER:${sources},INCLUDE,[.](cc|cpp|cxx|c[+][+]|cppm|ixx|cu|hip|mm|C)$>")
    set(relative "$<FILTER:${sources},EXCLUDE,^/>")
    # A relative name that is not in the source folder is that of a generated file.
    get_property(names TARGET ${member} PROPERTY SOURCES)
    get_property(source_folder TARGET ${member} PROPERTY SOURCE_DIR)
    list(FILTER names INCLUDE REGEX "^[A-Za-z0-9_.-][A-Za-z0-9_./-]*[.](cc|cpp|cxx|cu)$")
    foreach(name IN LISTS names)
      if(NOT EXISTS "${source_folder}/${name}")
        set(relative "$<FILTER:${relative},EXCLUDE,^${name}$>")
        set_property(TARGET ${target} APPEND PROPERTY TENSOR_TIDY_SOURCES "$<TARGET_PROPERTY:${member},BINARY_DIR>/${name}")
      endif()
    endforeach()
    set_property(TARGET ${target} APPEND PROPERTY TENSOR_TIDY_SOURCES
      "$<FILTER:${sources},INCLUDE,^/>" "$<$<BOOL:${relative}>:${folder}/$<JOIN:${relative},$<SEMICOLON>${folder}/>>")
  endforeach()
endfunction()

# tensor_tidy_check(TARGET [tensor-tidy options]): checks the sources of the target and its own libraries before each link.
# This leaves CXX_CLANG_TIDY to the project's own clang-tidy, and one run shares a preamble among all the sources.
function(tensor_tidy_check target)
  get_property(bin GLOBAL PROPERTY TENSOR_TIDY_BIN)
  set_property(TARGET ${target} PROPERTY TENSOR_TIDY_CHECKED ON)
  # EVAL, since a deferred call's arguments are read when it runs.
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]] CALL _tensor_tidy_list_sources ${target})")
  set(sources "$<FILTER:$<GENEX_EVAL:$<TARGET_PROPERTY:${target},TENSOR_TIDY_SOURCES>>,INCLUDE,.>")
  add_custom_command(TARGET ${target} PRE_LINK
    COMMAND "${bin}/tensor-tidy" -p "${CMAKE_BINARY_DIR}" "${sources}" ${ARGN}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMAND_EXPAND_LISTS VERBATIM)
  if(TARGET tensor-tidy-tools)
    add_dependencies(${target} tensor-tidy-tools)
  endif()
endfunction()

# tensor_tidy_sanitize(TARGET): builds the target with tensorsan, ASan and UBSan, and runs its tests under tensorsan.
function(tensor_tidy_sanitize target)
  get_property(bin GLOBAL PROPERTY TENSOR_TIDY_BIN)
  # The flags go through a response file, since under FetchContent there is no tensorsan to ask until the build.
  set(flags "${CMAKE_BINARY_DIR}/tensorsan-flags.rsp")
  if(TARGET tensor-tidy-tools)
    if(NOT TARGET tensorsan-flags)
      add_custom_command(OUTPUT "${flags}" COMMAND tensorsan --cxxflags > "${flags}" DEPENDS tensorsan VERBATIM)
      add_custom_target(tensorsan-flags DEPENDS "${flags}")
    endif()
    add_dependencies(${target} tensorsan-flags)
  else()
    execute_process(COMMAND "${bin}/tensorsan" --cxxflags OUTPUT_FILE "${flags}" COMMAND_ERROR_IS_FATAL ANY)
  endif()
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:C,CXX>:@${flags}>")
  # Reports need line tables.
  target_compile_options(${target} PRIVATE "$<$<AND:$<COMPILE_LANGUAGE:C,CXX>,$<NOT:$<CONFIG:Debug,RelWithDebInfo>>>:-g1>")
  # PUBLIC, since a program that links a sanitized library needs the runtimes too.
  target_link_options(${target} PUBLIC "@${flags}")
  # add_test and gtest_discover_tests start the program through these. TEST_LAUNCHER is new in CMake 3.29.
  if(CMAKE_VERSION VERSION_LESS 3.29)
    set_target_properties(${target} PROPERTIES CROSSCOMPILING_EMULATOR "${bin}/tensorsan;--")
  else()
    set_target_properties(${target} PROPERTIES TEST_LAUNCHER "${bin}/tensorsan;--")
  endif()
endfunction()
