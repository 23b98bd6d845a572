// A blocking read or write that a stop can end.
#pragma once

#include <atomic>

#include "engine/platform/windows/win32.hpp"
#include "engine/platform/work.hpp"

namespace quadlab::platform {

/// Makes a call that returns a BOOL, and returns its error, or 0. A stop cancels the call, and throws Cancelled.
template <class Call>
DWORD call_until_stopped(const Descriptor& file, const std::stop_token& stop, const Call& call) {
    std::atomic<bool> is_waiting = false;
    // Cancelling does nothing until the call has begun, so it is repeated.
    const std::stop_callback cancel(stop, [&] {
        for (int tries = 0; tries < 20 && is_waiting; ++tries) {
            CancelIoEx(handle_of(file), nullptr);
            Sleep(1);
        }
    });
    is_waiting = true;
    const DWORD code = stop.stop_requested() || call() != 0 ? 0 : GetLastError();
    is_waiting = false;
    throw_if_stopped(stop);
    return code;
}

}  // namespace quadlab::platform
