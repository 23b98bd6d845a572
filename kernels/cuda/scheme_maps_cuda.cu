// QUAD's many-stream evaluators as the public operations of the schemes.
#include "kernels/api/one_step.hpp"

namespace quadlab {

extern const Method quad_bitmatrix_cuda, quad_tensor_cuda;

extern constexpr Method scheme_bitmatrix_cuda{
    .id = "scheme-bitmatrix-cuda",
    .title = "Bit matrix",
    .summary =
        "Evaluates one public key at 2,048 inputs as products of bit matrices, as the QUAD method of the same name "
        "does. The rate includes copying to and from the card.",
    .formula = "y = Σ wᵣ · (Aᵣ × Mᵣ), with Aᵣ and Mᵣ matrices over GF(2)",
    .cost = "27 logic instructions per 32 coefficients over GF(2⁸), for each input",
    .source = "QUAD Lab, with Karatsuba's method",
    .device = DeviceKind::cuda,
    .fields = scheme_fields,
    .constant_time = true,
    .lanes = 2048,
    .relative_speed = 1000,
    .factory = one_step_of<quad_bitmatrix_cuda>,
};

extern constexpr Method scheme_tensor_cuda{
    .id = "scheme-tensor-cuda",
    .title = "Tensor cores",
    .summary = "The same products of bit matrices as the bit-matrix method, on 1-bit tensor cores.",
    .formula = "y = Σ wᵣ · (Aᵣ × Mᵣ mod 2), with Aᵣ and Mᵣ matrices of bits",
    .cost = "27 tensor instructions per 2,048 coefficients over GF(2⁸), shared by 16 inputs",
    .source = scheme_bitmatrix_cuda.source,
    .device = DeviceKind::cuda,
    .fields = scheme_fields,
    .needs_bit_tensors = true,
    .constant_time = true,
    .lanes = scheme_bitmatrix_cuda.lanes,
    .relative_speed = 1200,
    .factory = one_step_of<quad_tensor_cuda>,
};

}  // namespace quadlab
