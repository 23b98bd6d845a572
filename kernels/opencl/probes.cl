// A work-item does `sum ^= a & b` on eight words at once, as multiply_matrices() does, `repeats` times.
__kernel void spin_logic(__global uint8* results, uint repeats) {
    uint8 x[8];
#pragma unroll
    for (uint i = 0; i < 8; ++i) x[i] = ((uint)get_global_id(0) + i + (uint8)(0, 8, 16, 24, 32, 40, 48, 56)) * 0x9E3779B9u;
    for (uint repeat = 0; repeat < repeats; repeat += 32) {
#pragma unroll
        for (uint i = 0; i < 32; ++i) x[i % 8] ^= x[(i + 1) % 8] & x[(i + 3) % 8];
    }
    results[get_global_id(0)] = x[0] + x[1] + x[2] + x[3] + x[4] + x[5] + x[6] + x[7];
}
