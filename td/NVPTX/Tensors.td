// llvm.nvvm.cp.async.bulk.tensor.reduce.*: updates each element of a box in a tensor
// with the one in shared memory. The tensor map gives the type, so none is an
// operation of IR.

defvar ReadsOnly = "ReadOnly<{arg}>";
def TensorSource : Operand<"source", DataRole, p3, [ReadsOnly]>;
def TensorMap : Operand<"tensor_map", AddressRole, p0, [ReadsOnly]>;
let Adds = ".L2::cache_hint" in def UseCacheHint : ChosenField<"use_cache_hint", 1>;

class TensorForm<int dims, string mode, string spelt>
    : Form<NVPTX, "cp.async.bulk.tensor.reduce.{stem}." # mode # "." # dims # "d",
           [TensorSource, TensorMap] #
           !foreach(i, !range(dims), Operand<"coordinate" # i, IndexRole, i32>) #
           [Operand<"cache_hint", OptionalIndexRole, i64>,
            ChosenOperand<"use_cache_hint", BooleanType, [UseCacheHint]>]> {
  let HasResult = false;
  let Storage = global;
  let Dim = dims # "d";
  let Mode = spelt;
  // The PTX manual: each element's update is .relaxed.gpu.
  let Scope = device;
  let Unordered = "it is asynchronous, and only waiting for its bulk group orders it";
  let Properties = ["IntrConvergent"];
  let DefaultAttributes = true;
}

defvar TensorForms =
    !foreach(dims, [1, 2, 3, 4, 5], TensorForm<dims, "tile", "tile">) #
    !foreach(dims, [3, 4, 5], TensorForm<dims, "im2col", "im2col_no_offs">);

class TensorReduction<string op>
    : Family<"tensor " # op, op, ?, Fixed, TensorForms, [
  Lowering<[], "cp.reduce.async.bulk.tensor.{dim}.global.shared::cta." # op #
               ".{mode}.bulk_group", [BulkTensors]>
]>;

def TensorAdd : TensorReduction<"add">;
def TensorMin : TensorReduction<"min">;
def TensorMax : TensorReduction<"max">;
def TensorInc : TensorReduction<"inc">;
def TensorDec : TensorReduction<"dec">;
def TensorAnd : TensorReduction<"and">;
def TensorOr : TensorReduction<"or">;
def TensorXor : TensorReduction<"xor">;

defvar TensorFamilies = [TensorAdd, TensorMin, TensorMax, TensorInc, TensorDec,
                         TensorAnd, TensorOr, TensorXor];
