// Runs each design with each tree, and prints "n design lut cycles block" for every block. Then it loads the seed again
// in mid-block, and repeats. The ROMs are in the folders that run.sh makes.
module trial #(
    parameter integer N = 0,
    parameter integer DESIGN = 0,
    parameter integer LUT = 0,
    parameter ROMS = ""
) (
    input wire clk,
    input wire load,
    input wire [N-1:0] seed
);
  wire [N-1:0] keystream;
  wire valid;
  quad_core #(N, DESIGN, LUT, {ROMS, "/alpha.hex"}, {ROMS, "/beta.hex"}, {ROMS, "/gamma.hex"}) core (.*);

  integer cycles = 0;
  reg loaded = 0;
  always @(posedge clk) begin
    if (valid && loaded) begin
      $write("%0d %0d %0d %0d ", N, DESIGN, LUT, cycles);
      for (integer i = 0; i < N; i++) $write("%b", keystream[i]);
      $write("\n");
    end
    if (load) $display("%0d %0d %0d load", N, DESIGN, LUT);
    cycles <= load ? 0 : valid ? 1 : cycles + 1;
    loaded <= loaded || load;
  end
endmodule

module bench;
  reg clk = 0, load = 0;
  reg [127:0] seed;

  for (genvar lut = 4; lut <= 6; lut += 2) begin : trees
    trial #(128, 1, lut, "128-1") paper1 (clk, load, seed);
    trial #(128, 2, lut, "128-2") paper2 (clk, load, seed);
    trial #(22, 1, lut, "22-1") small1 (clk, load, seed[21:0]);
    trial #(22, 2, lut, "22-2") small2 (clk, load, seed[21:0]);
  end

  initial begin
    if (!$value$plusargs("seed=%h", seed)) $fatal(1, "give +seed=HEX");
    for (integer cycle = 0; cycle < 4000; cycle++) begin
      load = cycle == 3 || cycle == 2031;
      #1 clk = 1;
      #1 clk = 0;
    end
    $finish;
  end
endmodule
