// One polynomial's processing unit, after Hamlet and Brocato's Figure 2. It takes N monomials and two linear terms a
// cycle. The linear inputs, and `first`, come FOLDS + 1 cycles after the monomials that they go with.
module quad_unit #(
    parameter integer N = 128,
    // The inputs of the device's look-up table: 6 for Cyclone V, and 4 for Virtex-4.
    parameter integer LUT = 6
) (
    input  wire         clk,
    input  wire [N-1:0] monomials,
    input  wire [N-1:0] alpha,
    input  wire [  1:0] taps,
    input  wire [  1:0] beta,
    input  wire         gamma,
    // Starts both sums anew.
    input  wire         first,
    output reg          value
);
  `include "quad_tree.vh"

  // Each bit of a stage is one look-up table.
  genvar stage;
  generate
    for (stage = 0; stage <= FOLDS; stage = stage + 1) begin : tree
      localparam integer WIDTH = tree_width(stage);
      localparam integer PARTS = stage == 0 ? LUT / 2 : LUT;
      localparam integer INPUTS = stage == 0 ? N : tree_width(stage - 1);

      wire [INPUTS-1:0] inputs;
      if (stage == 0) begin : and_xor
        assign inputs = monomials & alpha;
      end else begin : xor_only
        assign inputs = tree[stage-1].sums;
      end

      reg [PARTS*WIDTH-1:0] padded;
      reg [WIDTH-1:0] folded, sums;
      integer part;
      always @* begin
        padded = 0;
        padded[INPUTS-1:0] = inputs;
        folded = 0;
        for (part = 0; part < PARTS; part = part + 1) folded = folded ^ padded[part*WIDTH+:WIDTH];
      end
      always @(posedge clk) sums <= folded;
    end
  endgenerate

  reg nonlinear, linear;
  always @(posedge clk) begin
    nonlinear <= (first ? 1'b0 : nonlinear) ^ (^tree[FOLDS].sums);
    linear <= (first ? gamma : linear) ^ (^(taps & beta));
    value <= nonlinear ^ linear;
  end
endmodule
