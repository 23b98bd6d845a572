cmake_minimum_required(VERSION 3.22)
project(QuadLabExample LANGUAGES CXX)

find_package(QuadLab 0.1 REQUIRED)
add_executable(example example.cpp)
target_link_libraries(example PRIVATE QuadLab::engine)
