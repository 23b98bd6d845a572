# Enables CUDA if a compiler that knows C++20 (12.0 or later) is found, and sets QUADLAB_CUDA_VERSION.
set(QUADLAB_CUDA_VERSION "")
if(NOT QUADLAB_CUDA)
    return()
endif()

if(NOT CMAKE_CUDA_COMPILER)
    unset(CMAKE_CUDA_COMPILER CACHE) # Look again: a toolkit may have been installed since the last time.
    if(NOT DEFINED ENV{CUDACXX})
        find_program(nvcc nvcc NO_CACHE
            HINTS "${PROJECT_SOURCE_DIR}/build/cuda/bin" "${PROJECT_SOURCE_DIR}/build/cuda/nvidia/cu13/bin"
            PATHS "$ENV{CUDA_HOME}/bin" /usr/local/cuda/bin)
        if(nvcc)
            set(ENV{CUDACXX} "${nvcc}")
        endif()
    endif()
    if(DEFINED ENV{CUDACXX})
        include(CheckLanguage)
        check_language(CUDA)
    endif()
endif()

if(CMAKE_CUDA_COMPILER)
    execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" --version OUTPUT_VARIABLE banner)
    string(REGEX MATCH "release ([0-9.]+)" ignored "${banner}")
endif()
if(NOT CMAKE_CUDA_COMPILER OR CMAKE_MATCH_1 VERSION_LESS 12.0)
    if(CMAKE_CUDA_COMPILER)
        message(NOTICE "${CMAKE_CUDA_COMPILER} is CUDA ${CMAKE_MATCH_1}, and the kernels need 12.0 or later.")
    elseif(DEFINED ENV{CUDACXX})
        message(NOTICE "$ENV{CUDACXX} cannot compile a test program.")
    endif()
    message(NOTICE "This build has no CUDA methods. For those, run installer/quickstart.sh --fetch-cuda.")
    unset(CMAKE_CUDA_COMPILER CACHE)
    unset(CMAKE_CUDA_ARCHITECTURES CACHE) # CMake would warn that it is not used.
    return()
endif()

# Code for Turing, Ampere and Ada, and Hopper; the driver compiles the last one's PTX for newer cards.
if(NOT DEFINED ENV{CUDAARCHS})
    set(CMAKE_CUDA_ARCHITECTURES "75-real;80-real;90" CACHE STRING "The GPU architectures to build for")
endif()
enable_language(CUDA)
set(QUADLAB_CUDA_VERSION "${CMAKE_CUDA_COMPILER_VERSION}")
set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
# CMake cuts the toolkit's folders at a space in the first list, and keeps them whole in the second.
list(APPEND CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES ${CMAKE_CUDA_HOST_IMPLICIT_LINK_DIRECTORIES})
list(REMOVE_DUPLICATES CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES)

# CMake 3.25.1 does not know this flag.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA_STANDARD 20)
