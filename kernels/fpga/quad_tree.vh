// The shape of a unit's pipeline, for a module that has N and LUT. Stage 0 multiplies and adds, and each later stage
// adds, until what is left can join the running sum.

function automatic integer tree_width(input integer depth);
  integer passed;
  begin
    tree_width = (N + LUT / 2 - 1) / (LUT / 2);
    for (passed = 0; passed < depth; passed = passed + 1) tree_width = (tree_width + LUT - 1) / LUT;
  end
endfunction

function automatic integer folds_down_to(input integer most);
  integer width;
  begin
    folds_down_to = 0;
    for (width = tree_width(0); width > most; width = (width + LUT - 1) / LUT) folds_down_to = folds_down_to + 1;
  end
endfunction

localparam integer FOLDS = folds_down_to(LUT + 2);
