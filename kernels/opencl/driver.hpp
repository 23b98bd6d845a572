// The OpenCL 1.2 functions, found at run time, and each device's context and compiled programs.
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <map>
#include <mutex>

#include "kernels/opencl/backend.hpp"

#define QUADLAB_OPENCL_FUNCTIONS(FUNCTION) \
    FUNCTION(clGetPlatformIDs)             \
    FUNCTION(clGetPlatformInfo)            \
    FUNCTION(clGetDeviceIDs)               \
    FUNCTION(clGetDeviceInfo)              \
    FUNCTION(clCreateContext)              \
    FUNCTION(clCreateCommandQueue)         \
    FUNCTION(clReleaseCommandQueue)        \
    FUNCTION(clCreateProgramWithSource)    \
    FUNCTION(clCreateProgramWithBinary)    \
    FUNCTION(clBuildProgram)               \
    FUNCTION(clGetProgramInfo)             \
    FUNCTION(clGetProgramBuildInfo)        \
    FUNCTION(clReleaseProgram)             \
    FUNCTION(clCreateKernel)               \
    FUNCTION(clReleaseKernel)              \
    FUNCTION(clSetKernelArg)               \
    FUNCTION(clGetKernelWorkGroupInfo)     \
    FUNCTION(clCreateBuffer)               \
    FUNCTION(clReleaseMemObject)           \
    FUNCTION(clEnqueueFillBuffer)          \
    FUNCTION(clEnqueueCopyBuffer)          \
    FUNCTION(clEnqueueWriteBuffer)         \
    FUNCTION(clEnqueueReadBuffer)          \
    FUNCTION(clEnqueueReadBufferRect)      \
    FUNCTION(clEnqueueNDRangeKernel)       \
    FUNCTION(clFinish)                     \
    FUNCTION(clGetEventInfo)               \
    FUNCTION(clGetEventProfilingInfo)      \
    FUNCTION(clReleaseEvent)

namespace quadlab::opencl {

struct Api {
#define QUADLAB_POINTER(name) decltype(&::name) name = nullptr;  // NOLINT(bugprone-macro-parentheses)
    QUADLAB_OPENCL_FUNCTIONS(QUADLAB_POINTER)
#undef QUADLAB_POINTER
};

/// Filled in by discover().
const Api& api();

/// Throws an Error that says what was being done.
void check(cl_int result, const char* action);

/// One device. Its context and programs last until the process ends, since drivers may be unloaded before destructors
/// run.
class Card {
public:
    explicit Card(cl_device_id id) : id_(id) {}

    cl_device_id id() const { return id_; }
    cl_context context();
    /// Compiles the source, unless this process or the host's cache has it. Throws an Error with the compiler's
    /// message.
    cl_program program(const std::string& source);

    template <class Value>
    Value number(cl_device_info what) const {
        Value value{};
        check(api().clGetDeviceInfo(id_, what, sizeof(Value), static_cast<void*>(&value), nullptr),
              "asking about the device");
        return value;
    }
    std::string text(cl_device_info what) const;
    std::string platform_name() const;

private:
    cl_program from_cache(const std::string& key);
    cl_program from_source(const std::string& source);

    cl_device_id id_;
    std::recursive_mutex mutex_;
    cl_context context_ = nullptr;
    std::map<std::string, cl_program> programs_;
};

Card& card_of(const Device& device);

}  // namespace quadlab::opencl
