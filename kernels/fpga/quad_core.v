// QUAD(2,N,N), as Hamlet and Brocato built it. `quadlab-cli fpga` writes the ROMs, and docs/fpga.md has the timing.
module quad_core #(
    // Even, and at least 4.
    parameter integer N = 128,
    // 1 has N units, which compute the next state and then the output. 2 has 2N.
    parameter integer DESIGN = 2,
    parameter integer LUT = 6,
    parameter ALPHA = "alpha.hex",
    parameter BETA = "beta.hex",
    parameter GAMMA = "gamma.hex"
) (
    input  wire         clk,
    // Takes `seed` as the state, and starts.
    input  wire         load,
    input  wire [N-1:0] seed,
    output reg  [N-1:0] keystream,
    // High for one cycle with each new block.
    output reg          valid
);
  `include "quad_tree.vh"

  localparam integer UNITS = DESIGN * N;
  localparam integer ROUNDS = 2 / DESIGN;
  localparam integer CYCLES = N / 2;
  localparam integer DEPTH = ROUNDS * CYCLES;
  // From a round's last monomials to its values.
  localparam integer LATENCY = FOLDS + 4;
  localparam integer LAST = DEPTH - 1 + LATENCY;
  localparam integer BITS = $clog2(LAST + 1);
  localparam integer ADDRESS_BITS = $clog2(DEPTH);

  reg [UNITS*N-1:0] alpha_rom[0:DEPTH-1];
  reg [2*UNITS-1:0] beta_rom[0:DEPTH-1];
  reg [UNITS-1:0] gamma_rom[0:ROUNDS-1];
  initial begin
    $readmemh(ALPHA, alpha_rom);
    $readmemh(BETA, beta_rom);
    $readmemh(GAMMA, gamma_rom);
  end

  reg [BITS-1:0] cycle;
  wire [31:0] now = {{32 - BITS{1'b0}}, cycle};
  wire [UNITS-1:0] values;

  wire [N-1:0] next_state;
  generate
    if (DESIGN == 1) begin : two_rounds
      reg [N-1:0] held;
      always @(posedge clk) if (now == CYCLES - 1 + LATENCY) held <= values;
      assign next_state = held;
    end else begin : one_round
      assign next_state = values[N-1:0];
    end
  endgenerate

  // In cycle t of a round, bit i of `rotated` is variable i + t + 1.
  reg [N-1:0] state, rotated, monomials;
  wire restart = load || now == LAST;
  wire [N-1:0] fresh = load ? seed : next_state;
  wire [N-1:0] to_rotate = restart ? fresh : DESIGN == 1 && now == CYCLES - 1 ? state : rotated;
  always @(posedge clk) begin
    cycle <= restart ? 0 : cycle + 1;
    if (restart) state <= fresh;
    rotated <= {to_rotate[0], to_rotate[N-1:1]};
    monomials <= state & rotated;
    valid <= !load && now == LAST;
    if (now == LAST) keystream <= values[UNITS-1-:N];
  end

  // The linear part runs late, so that both sums end together. Reads past a ROM's end fall between rounds.
  reg [2*FOLDS+3:0] taps;
  reg [UNITS*N-1:0] alpha;
  reg [2*UNITS-1:0] beta;
  reg [UNITS-1:0] gamma;
  reg first;
  wire [31:0] late = now - (FOLDS + 1);
  always @(posedge clk) begin
    alpha <= alpha_rom[cycle[ADDRESS_BITS-1:0]];
    taps <= {taps[2*FOLDS+1:0], rotated[CYCLES-1], rotated[N-1]};
    beta <= beta_rom[late[ADDRESS_BITS-1:0]];
    gamma <= late == 0 ? gamma_rom[0] : gamma_rom[ROUNDS-1];
    first <= late == 0 || late == DEPTH - CYCLES;
  end

  genvar u;
  generate
    for (u = 0; u < UNITS; u = u + 1) begin : units
      quad_unit #(
          .N  (N),
          .LUT(LUT)
      ) unit (
          .clk(clk),
          .monomials(monomials),
          .alpha(alpha[u*N+:N]),
          .taps(taps[2*FOLDS+2+:2]),
          .beta(beta[2*u+:2]),
          .gamma(gamma[u]),
          .first(first),
          .value(values[u])
      );
    end
  endgenerate
endmodule
