// What tells AMD processors apart, as far as atomics go.

// Encodings and mnemonics.
def FlatInsts : Feature;   // flat_*, and so generic pointers.
def GlobalInsts : Feature; // global_*.
def GFX8Plus : Feature;    // Image opcodes are numbered anew.
def GFX10Plus : Feature;   // Image coordinates in any registers; a dim field.
def GFX11Plus : Feature;   // Mnemonics end in their type: add_u32.
def GFX12Plus : Feature;   // min_num; a scope field in the cache policy.

// Registers.
def AlignedVGPRs : Feature; // A tuple starts at an even register.
def DataInAGPRs : Feature;  // Memory instructions can use accumulators.

// Images.
def ImageInsts : Feature;
def ImageA16 : Feature;     // 16-bit coordinates.
def ImageFMinMax : Feature; // image_atomic_fmin and fmax.
def ImageFloat : Feature;   // image_atomic_*_flt and pk_add.

// Floating point on global memory and buffers.
def AddF32 : Feature;
def AddPackedF16 : Feature;
def AddWithoutResult : Feature; // Both of the above, but returning nothing.
def AddF64 : Feature;           // Also in LDS, with min_f64 and max_f64.
def AddPacked : Feature;        // f16 and bf16 pairs: flat, global and LDS.
def BufferAddPackedBF16 : Feature;
def FlatAddF32 : Feature;
def AddF32KeepsDenormals : Feature;
def MinMaxF32 : Feature;
def MinMaxX2 : Feature; // fmin_x2 and fmax_x2, on f64.
def LDSAddF32 : Feature;

// Other operations.
def CondSub : Feature;
def SubClamp : Feature;
def GlobalDataShare : Feature; // ds_* with gds.
def StreamoutRegisters : Feature; // ds_add_gs_reg_rtn and ds_sub_gs_reg_rtn.
def OrderedAdd : Feature;
def LDSBarrier : Feature;
def CooperativeAtomics : Feature;
def GlobalScratch : Feature; // Other threads can reach private memory.

// The widest scope at which every operation works on any memory.
def AnyMemoryAtAgentScope : Feature;
def AnyMemoryAtSystemScope : Feature;

// Caches.
def ScopeBits : Feature;     // sc0 and sc1 give an access its scope.
def ArrayCache : Feature;    // A load needs dlc, too, to pass the L1.
def L2WriteBack : Feature;   // A release may need buffer_wbl2.
def DeviceWriteBack : Feature; // One at device scope needs global_wb too.
def WorkgroupSpansCUs : Feature; // Unless in CUMode.
def CUMode : Feature { let Mode = "cumode"; }
def ThreadgroupSplit : Feature { let Mode = "tgsplit"; }
