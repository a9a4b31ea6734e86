// How IntrinsicsAMDGPU.td and LLVM's AMDGPU tests are written.

class ImageClasses<Form form, string dim, list<string> data>
    : UpstreamClasses<[
  "AMDGPUImageDimIntrinsic<",
  "AMDGPUDimAtomicProfile<\"ATOMIC_{STEM}\", AMDGPUDim" # dim # ",",
  "  [" # !interleave(!foreach(name, data, "AMDGPUArg<{data}, \"" # name # "\">"),
                      ", ") # "], {type}>,",
  "[], [SDNPMemOperand]>"
]> {
  let Forms = [form];
  let Defset = "AMDGPUImageDimAtomicIntrinsics";
}

class OneClass<string name, list<Form> forms> : UpstreamClasses<[name]> {
  let Forms = forms;
}

let Target = AMDGPU in {

def : UpstreamType<p1, "global_ptr_ty">;
def : UpstreamType<p3, "local_ptr_ty">;
def : UpstreamType<p8, "AMDGPUBufferRsrcTy">;

// The back end would select no image intrinsic that lacks these classes.
let Storages = [image] in def : UpstreamClasses<[]>;
defvar Dims = ["1D", "2D", "3D", "Cube", "1DArray", "2DArray", "2DMsaa", "2DArrayMsaa"];
foreach i = !range(Dims) in {
  def : ImageClasses<ImageForms[i], Dims[i], ["vdata"]>;
  let Ops = [cmpxchg] in def : ImageClasses<ImageForms[i], Dims[i], ["src", "cmp"]>;
}

let Defset = "AMDGPUBufferIntrinsics" in {
  let Storages = [buffer] in
    def : UpstreamClasses<["{plain},", "AMDGPURsrcIntrinsic<{address}>"]>;
  defvar Kinds = ["Raw", "RawPtr", "Struct", "StructPtr"];
  let Returns = [Any, AnyInt, AnyFloat] in
    foreach i = !range(Kinds) in {
      let ExceptOps = [cmpxchg] in
        def : OneClass<"AMDGPU" # Kinds[i] # "BufferAtomic<{type}>",
                       [BufferUpdateForms.All[i]]>;
      def : OneClass<"AMDGPU" # Kinds[i] # "AtomicBufferLoad<{type}>",
                     [BufferLoadForms.All[i]]>;
    }
}

def : OneClass<"AMDGPUAtomicRtn<{type}>",
               MinMaxNumForms # [PastFlatForm, PastGlobalForm, PastGlobalAddForm] #
               PastSubClamp.Forms # PastCondSub.Forms>;
def : OneClass<"AMDGPUAtomicRtn<{type}, global_ptr_ty>", GlobalOrderedAdd.Forms>;
def : OneClass<"AMDGPUAtomicRtn<{type}>",
               PastGlobalAddBF16.Forms # PastFlatAddBF16.Forms>;
def : OneClass<"AMDGPUCooperativeAtomicLoad<{type}>", [CooperativeLoadForm]>;
def : OneClass<"AMDGPUCooperativeAtomicStore<{type}>", [CooperativeStoreForm]>;
def : OneClass<"AMDGPUDSOrderedIntrinsic", [OrderedCountForm]>;
def : OneClass<"AMDGPUDSAppendConsumedIntrinsic", [LaneCountForm]>;

def : UpstreamTestStyle<"llvm.amdgcn.", ".", "GCN">;

def : UnderGlobalISel<true>;
let Types = [bf16, v2bf16, v4bf16, v8bf16] in def : UnderGlobalISel<false>;
let Storages = [image], Classes = [Vectors] in def : UnderGlobalISel<false>;

} // Target = AMDGPU
