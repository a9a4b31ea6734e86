// The atomic procedures of the cudadevice module.

def CUDAFortran : Frontend<"cuda-fortran"> {
  let TakesArrays = true;
  // The language wants the address in global or shared memory.
  let Promises = [not_private];
}

// A specific procedure is mostly named for its generic and its type.
class Specific<string generic, string suffix, Operation op, Type type>
    : Call<generic, generic # suffix, op, type>;

multiclass OnIntegers<string generic, Operation op, string long = "l"> {
  def : Specific<generic, "i", op, i32>;
  def : Specific<generic, long, op, i64>;
}

multiclass OnReals<string generic, Operation op> {
  def : Specific<generic, "f", op, f32>;
  def : Specific<generic, "d", op, f64>;
}

let Frontend = CUDAFortran in {
  defm : OnIntegers<"atomicadd", add>;

  let Tags = ["atomic.ignore.denormal.mode"] in {
    let Promises = [ignore_denormal_mode] in defm : OnReals<"atomicadd", fadd>;

    let Promises = [ignore_denormal_mode, elementwise] in {
      def : Specific<"atomicadd", "r2", fadd, v2f16>;
      def : Specific<"atomicaddvector", "_r2x2", fadd, v2f16>;
      let Assumes = global in {
        def : Specific<"atomicaddvector", "_r4x2", fadd, v2f32>;
        def : Call<"atomicaddreal4x2", "atomicadd_r4x2", fadd, v2f32>;
        def : Call<"atomicaddreal4x4", "atomicadd_r4x4", fadd, v4f32>;
      }
    }
  }

  defm : OnIntegers<"atomicsub", sub>;
  defm : OnReals<"atomicsub", fsub>;
  defm : OnIntegers<"atomicmax", max>;
  defm : OnReals<"atomicmax", fmax>;
  defm : OnIntegers<"atomicmin", min>;
  defm : OnReals<"atomicmin", fmin>;

  def : Specific<"atomicand", "i", and, i32>;
  def : Specific<"atomicor", "i", or, i32>;
  def : Specific<"atomicxor", "i", xor, i32>;
  def : Specific<"atomicinc", "i", uinc_wrap, i32>;
  def : Specific<"atomicdec", "i", udec_wrap, i32>;

  defm : OnIntegers<"atomicexch", xchg, "ul">;
  defm : OnReals<"atomicexch", xchg>;

  let Ordering = acq_rel, FailureOrdering = monotonic in {
    defm : OnIntegers<"atomiccas", cmpxchg, "ul">;
    defm : OnReals<"atomiccas", cmpxchg>;
  }
}
