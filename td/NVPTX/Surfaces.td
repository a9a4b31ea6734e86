// Images, which PTX calls surfaces. LLVM has no intrinsic for sured.

// With .zero, an update outside the image is dropped, as on AMDGPU. Unlike sured.p,
// sured.b does not depend on the surface's format.
class SurfaceReduction<list<Type> types, string op, string type,
                       list<Feature> requires = []>
    : Lowering<types, "sured.b." # op # ".{dim}." # type # "{bits}.zero", requires,
               results = [unused]> {
  let Asm = Instruction;
  let AsmOperands = ["[$address]", "$value"];
}

class SurfaceExtremum<Operation op, string name, string type>
    : Native<op, [SurfaceReduction<[i32], name, type>,
                  SurfaceReduction<[i64], name, type, [SurfaceMinMax64]>]>;

let Target = NVPTX, Storages = [image] in {

let HandleType = i64, CoordinateType = i32, InBytes = true in {
  def : InlineImage<"1d", ["x"], "$image, {$x}">;
  def : InlineImage<"2d", ["x", "y"], "$image, {$x, $y}">;
  // The fourth element is ignored.
  def : InlineImage<"3d", ["x", "y", "z"], "$image, {$x, $y, $z, $z}">;
}

def : Native<add, [SurfaceReduction<[i32, i64], "add", "u">]>;
def : Native<and, [SurfaceReduction<[i32], "and", "b">]>;
def : Native<or, [SurfaceReduction<[i32], "or", "b">]>;
def : SurfaceExtremum<min, "min", "s">;
def : SurfaceExtremum<max, "max", "s">;
def : SurfaceExtremum<umin, "min", "u">;
def : SurfaceExtremum<umax, "max", "u">;

// The PTX manual, "Scope and applicability of the model".
let Ops = [load, store] in
  def : Forgone<"PTX's memory model does not apply to surfaces, so suld and sust "
                "are not atomic">;
let Ops = [add, sub, and, or, min, max, umin, umax] in {
  let Results = [used] in
    def : Limit<"sured, the only atomic on a surface, returns nothing">;
  let Orderings = Synchronizing in
    def : Limit<"PTX's memory model does not apply to surfaces, so no fence gives "
                "sured an ordering", OrderingLost>;
  let Scopes = [system] in
    def : Limit<"PTX's memory model does not apply to surfaces, and sured has no "
                "system scope", ScopeLost>;
}

} // Target = NVPTX, Storages = [image]
