# The libFuzzer targets, all in one executable. scripts/fuzz builds and runs it.
add_custom_command(
  OUTPUT "${generated}/inputs.pb.cc" "${generated}/inputs.pb.h"
  COMMAND protobuf::protoc "--cpp_out=lite:${generated}" "-I${CMAKE_CURRENT_SOURCE_DIR}" inputs.proto
  DEPENDS inputs.proto
  VERBATIM)
# Without a target of its own, that command would wait until the whole core is built.
add_custom_target(fuzz_inputs DEPENDS "${generated}/inputs.pb.h")

# Apart from the executable, so that scripts/lint can check them in a build without the fuzzer.
file(GLOB targets CONFIGURE_DEPENDS *.cpp)
add_library(fuzz_targets OBJECT EXCLUDE_FROM_ALL ${targets})
add_dependencies(fuzz_targets fuzz_inputs)
target_include_directories(fuzz_targets PRIVATE ../test)
target_precompile_headers(fuzz_targets PRIVATE target.h)
target_link_libraries(fuzz_targets PRIVATE core)

if(NOT NIGHTJAR_FUZZ)
  return()
endif()

# Only the core's own branches guide the fuzzer.
target_compile_options(core PRIVATE -fsanitize=fuzzer-no-link)
# Every mutated name is compared with all fields. Tracing that would take half of the time.
set_source_files_properties(../src/schema/spelling_distance.cpp TARGET_DIRECTORY core PROPERTIES
  COMPILE_OPTIONS "-O3;-fno-sanitize=fuzzer-no-link,undefined" SKIP_PRECOMPILE_HEADERS ON)

file(GLOB builders CONFIGURE_DEPENDS ../test/*.cpp)
list(FILTER builders EXCLUDE REGEX "_test\\.cpp$")
add_executable(core_fuzz ${builders} "${generated}/inputs.pb.cc")
target_compile_options(core_fuzz PRIVATE -O0)
target_compile_options(messages PRIVATE -O0)
target_link_libraries(core_fuzz PRIVATE core fuzz_targets)
target_link_options(core_fuzz PRIVATE -fsanitize=fuzzer LINKER:--wrap=EVP_DecryptFinal_ex)
