cmake_minimum_required(VERSION 3.13)
project(consumer CXX)
set(CMAKE_CXX_STANDARD 11)
add_compile_options(-Wall -Wextra -Wpedantic -Werror)
# Warnings in scree's headers count too.
set(CMAKE_NO_SYSTEM_FROM_IMPORTED TRUE)

find_package(scree 99 QUIET)
if(scree_FOUND)
  message(FATAL_ERROR "scree ${scree_VERSION} was taken for version 99")
endif()
find_package(scree 0.1 REQUIRED)

add_executable(fall_shared fall.cpp)
target_link_libraries(fall_shared scree::scree)
add_executable(fall_static fall.cpp)
target_link_libraries(fall_static scree::static)
