# zxcvbn with its dictionary compiled in, as a static library.
cmake_minimum_required(VERSION 3.22)
project(Zxcvbn LANGUAGES C)

# On Windows the source asks for Visual Studio's precompiled header.
file(TOUCH stdafx.h)
add_library(zxcvbn STATIC zxcvbn.c)
target_include_directories(zxcvbn PRIVATE .)
install(TARGETS zxcvbn)
install(FILES zxcvbn.h TYPE INCLUDE)
