#include <quadlab/quadlab.hpp>

#include <cstdio>

int main() {
    const std::vector<std::uint8_t> toy_key{0xf0};
    for (const std::uint8_t byte : quadlab::keystream("2,8,8", toy_key, "", 16)) std::printf("%02x", byte);
    std::printf("\nFiles get at most %.1f bits of security.\n", quadlab::security_bits("2^32,96,96"));
}
