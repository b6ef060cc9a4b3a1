cmake_minimum_required(VERSION 3.18)
project(nightjar CXX)

option(NIGHTJAR_SKIP_TESTS "Leave out the tests, and with them the need for GoogleTest" OFF)
option(NIGHTJAR_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(NIGHTJAR_FUZZ "Add the fuzz targets, which need Clang and the sanitizers" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Vectorised copies of small structures wait for the narrower stores that have just filled them.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG -fno-tree-slp-vectorize")

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # The instruction that GCC otherwise clears small structures with is slow to start.
  add_compile_options(-mmemset-strategy=unrolled_loop:256:noalign,libcall:-1:noalign)
endif()

# A packet passes through small functions in many files. Inlining them saves a tenth of the time.
if(NOT WIN32)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE ON)
endif()

if(NIGHTJAR_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -g1)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(Protobuf REQUIRED)
find_package(Threads REQUIRED)
if(WIN32)
  set(other_system posix)
  set(libraries bcrypt ws2_32)
  foreach(name IN ITEMS libnghttp2.a libre2.a libz.a iconv.lib)
    find_library(path_of_${name} ${name} REQUIRED)
    list(APPEND libraries "${path_of_${name}}")
  endforeach()
  find_path(ICONV_HEADERS iconv.h REQUIRED)
  include_directories(SYSTEM "${ICONV_HEADERS}")
  add_compile_definitions(NGHTTP2_STATICLIB NOMINMAX)
else()
  set(other_system windows)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(libraries REQUIRED IMPORTED_TARGET libcrypto libnghttp2 re2 zlib)
  set(libraries PkgConfig::libraries)
endif()
# FindJNI before CMake 3.24 insists on AWT, which a headless JDK lacks.
find_path(JNI_HEADERS jni.h HINTS "${JAVA_HOME}/include" "$ENV{JAVA_HOME}/include" REQUIRED)
find_path(JNI_SYSTEM_HEADERS jni_md.h HINTS "${JNI_HEADERS}" PATH_SUFFIXES linux win32 REQUIRED)

get_filename_component(proto_root ../../proto ABSOLUTE)
set(generated "${CMAKE_BINARY_DIR}/generated")
file(MAKE_DIRECTORY "${generated}")
add_library(messages STATIC)
set(protos nightjar/core.proto nightjar/reports.proto nightjar/search.proto
    nightjar/decode.proto nightjar/kaitai.proto)
foreach(proto IN LISTS protos)
  string(REPLACE .proto .pb stem "${generated}/${proto}")
  add_custom_command(
    OUTPUT "${stem}.cc" "${stem}.h"
    COMMAND protobuf::protoc "--cpp_out=lite:${generated}" "-I${proto_root}" "${proto}"
    DEPENDS "${proto_root}/${proto}"
    VERBATIM)
  target_sources(messages PRIVATE "${stem}.cc")
endforeach()
target_include_directories(messages SYSTEM PUBLIC "${generated}")
# Not the lite library, which cannot parse users' .proto files.
target_link_libraries(messages PUBLIC protobuf::libprotobuf)

# An object library, since an archive would drop the decoders, which register themselves.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/src/(jni|${other_system}/[^/]*)\\.cpp$")
add_library(core OBJECT ${sources})
target_include_directories(core PUBLIC src)
target_compile_options(core PUBLIC -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion)
target_link_libraries(core PUBLIC messages ${libraries} Threads::Threads)

# Parsing these is half of the time that a file takes to compile.
set(common_headers <algorithm> <array> <charconv> <functional> <list> <map> <memory> <optional>
    <span> <stdexcept> <string> <vector>)
target_precompile_headers(core PRIVATE ${common_headers})

add_library(nightjar SHARED src/jni.cpp)
target_include_directories(nightjar SYSTEM PRIVATE "${JNI_HEADERS}" "${JNI_SYSTEM_HEADERS}")
target_link_libraries(nightjar PRIVATE core)
if(NOT WIN32)
  target_link_options(nightjar PRIVATE "LINKER:--version-script=${CMAKE_SOURCE_DIR}/src/exports.map")
endif()

if(NOT NIGHTJAR_SKIP_TESTS)
  find_package(GTest REQUIRED)
  enable_testing()
  file(GLOB tests CONFIGURE_DEPENDS test/*.cpp)
  add_executable(core_test ${tests})
  # Optimising the tests takes far longer than it saves.
  target_compile_options(core_test PRIVATE -O0)
  target_precompile_headers(core_test PRIVATE ${common_headers} <gtest/gtest.h> <random>)
  target_link_libraries(core_test PRIVATE core GTest::GTest GTest::Main)
  add_test(NAME core COMMAND core_test)
endif()

if(NIGHTJAR_FUZZ OR NOT NIGHTJAR_SKIP_TESTS)
  add_subdirectory(fuzz)
endif()
