cmake_minimum_required(VERSION 3.20)
project(nightjar_capture CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The helper runs with a capability, so it must not look for libraries in the build tree.
set(CMAKE_SKIP_RPATH ON)

find_library(PCAP_LIBRARY pcap REQUIRED)

add_executable(nightjar-capture src/main/cpp/capture_helper.cpp)
target_compile_options(nightjar-capture PRIVATE -Wall -Wextra -Werror -fPIE -fstack-protector-strong)
target_link_options(nightjar-capture PRIVATE -pie LINKER:-z,relro,-z,now)
target_link_libraries(nightjar-capture PRIVATE ${PCAP_LIBRARY})
