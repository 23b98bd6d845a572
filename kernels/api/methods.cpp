// The list that the CLI, the window, the self-test and the tests all walk.
#include "kernels/api/method.hpp"
#include "kernels/api/tanaka_twins.hpp"

#define QUADLAB_TWIN_NAME(name, id, words, WordProduct, SlicedProduct, METHOD, prefix, suffix) \
    METHOD(prefix##name##suffix)

// A new method is its file, which defines the descriptor, and its line here.
#define QUADLAB_METHODS(METHOD)                              \
    METHOD(mul_reference)                                    \
    QUADLAB_TWINS(QUADLAB_TWIN_NAME, METHOD, mul_, )         \
    METHOD(mul_zech32)                                       \
    METHOD(mul_table32)                                      \
    METHOD(mul_clmul)                                        \
    METHOD(mul_gfni_tower)                                   \
    METHOD(mul_gf_complete)                                  \
    METHOD(mul_ntl)                                          \
    QUADLAB_TWINS(QUADLAB_TWIN_NAME, METHOD, mul_, _cuda)    \
    METHOD(mul_fused_cuda)                                   \
    QUADLAB_TWINS(QUADLAB_TWIN_NAME, METHOD, mul_, _opencl)  \
    METHOD(quad_reference)                                   \
    METHOD(quad_masked)                                      \
    METHOD(quad_nested)                                      \
    METHOD(quad_shuffle)                                     \
    METHOD(quad_clmul)                                       \
    METHOD(quad_bytesliced)                                  \
    METHOD(quad_bitmatrix)                                   \
    QUADLAB_TWINS(QUADLAB_TWIN_NAME, METHOD, quad_, )        \
    METHOD(quad_clmul_pipeline)                              \
    METHOD(quad_gfni_tower)                                  \
    METHOD(quad_berbain_rotation)                            \
    METHOD(quad_berbain_nonzero)                             \
    METHOD(quad_berbain_differential)                        \
    METHOD(quad_berbain_naive1)                              \
    METHOD(quad_berbain_naive2)                              \
    METHOD(quad_berbain_rotation1)                           \
    METHOD(quad_berbain_rotation2)                           \
    METHOD(quad_berbain_bitslice4)                           \
    METHOD(quad_berbain_blocked)                             \
    METHOD(quad_hamlet1)                                     \
    METHOD(quad_hamlet2)                                     \
    METHOD(quad_hamlet3)                                     \
    METHOD(quad_hamlet4)                                     \
    METHOD(cipher_chacha20)                                  \
    METHOD(cipher_aes)                                       \
    METHOD(quad_bitmatrix_cuda)                              \
    METHOD(quad_tensor_cuda)                                 \
    METHOD(quad_fused_cuda)                                  \
    METHOD(quad_resident_cuda)                               \
    METHOD(quad_dual_cuda)                                   \
    QUADLAB_TWINS(QUADLAB_TWIN_NAME, METHOD, quad_, _cuda)   \
    METHOD(quad_bitmatrix_opencl)                            \
    QUADLAB_TWINS(QUADLAB_TWIN_NAME, METHOD, quad_, _opencl) \
    METHOD(scheme_plain)                                     \
    METHOD(scheme_berbain_naive)                             \
    METHOD(scheme_berbain_rotation)                          \
    METHOD(scheme_berbain_differential)                      \
    METHOD(scheme_nested)                                    \
    METHOD(scheme_shuffle)                                   \
    METHOD(scheme_bitmatrix)                                 \
    METHOD(abc_decrypt_plain)                                \
    METHOD(abc_decrypt_tuned)                                \
    METHOD(rsa_1024)                                         \
    METHOD(rsa_2048)                                         \
    METHOD(scheme_bitmatrix_cuda)                            \
    METHOD(scheme_tensor_cuda)                               \
    METHOD(abc_decrypt_cuda)

#define QUADLAB_DECLARE(name) extern const Method name;
#define QUADLAB_ADDRESS(name) &(name),

namespace quadlab {

QUADLAB_METHODS(QUADLAB_DECLARE)

std::span<const Method* const> all_methods() {
    static constexpr std::array methods{QUADLAB_METHODS(QUADLAB_ADDRESS)};
    return methods;
}

}  // namespace quadlab
