// What the IR of each release has, on every target.

let EveryTarget = true in {
  let Ops = [usub_cond, usub_sat] in def : MissingFromIR<Before20>;
  let Ops = [fmaximum, fminimum] in def : MissingFromIR<Before21>;
  let Ops = [load, store], Classes = [Vectors, OneLaneVectors] in
    def : MissingFromIR<Before22>;

  let Ops = [fmaximumnum, fminimumnum] in {
    def : MissingFromIR<Before23>;
    def : Unwritten<Since23>;
    def : MissingArithmetic<Before21>;
  }

  let Classes = [Vectors, OneLaneVectors] in {
    // The verifier refuses the word on a seq_cst update.
    let Ops = RMWOps, Orderings = [monotonic, acquire, release, acq_rel] in
      def : Modifier<Since23, elementwise, "elementwise">;

    // llc makes a retry loop even of those that treat a vector as bits.
    let Ops = [xchg] # IntegerOps in {
      def : MissingFromIR<Before23>;
      def : Unwritten<Since23>;
      def : Unselected<Since23>;
    }
    // An exchange takes a vector only with the word.
    let Ops = [xchg] in {
      let Unpromised = [elementwise] in def : MissingFromIR<Since23>;
      let Orderings = [seq_cst] in def : MissingFromIR<Since23>;
    }
  }
}

// The promises that some release has no way to make.
let EveryTarget = true in {
  let Classes = [Vectors, OneLaneVectors], ExceptOps = [cmpxchg] in
    def : PassTag<elementwise, "atomic.elementwise">;
  let Ops = [fadd, fsub], ElementWidths = [16] in
    def : PassTag<same_type_in_word, "atomic.same.type.in.word">;
  // The builder never writes this one, since it narrows the scope itself.
  let Scopes = [system] in def : PassTag<single_device, "atomic.single.device">;
}

def : Respelling<Before21, "captures(none)", "nocapture">;
def : Respelling<Before21, "captures(ret: address, provenance)", "">;

foreach word = ["samesign", "usub_cond", "usub_sat"] in def : NewWord<20, word>;
foreach word = ["captures", "dead_on_return", "errnomem", "fmaximum", "fminimum"] in
  def : NewWord<21, word>;
foreach word = ["nocreateundeforpoison", "ptrtoaddr", "target_mem*"] in
  def : NewWord<22, word>;
foreach word = ["denormal_fpenv", "elementwise", "flatten", "fmaximumnum", "fminimumnum",
                "noipa", "nooutline", "prefalign",
                // Byte types, and float constants.
                "b8", "b16", "b32", "b64", "b128",
                "f0x*", "+inf", "-inf", "+qnan", "-qnan", "+nan", "-nan", "+snan", "-snan"] in
  def : NewWord<23, word>;

def : IgnoredInText<23, "denormal-fp-math">;
def : IgnoredInText<23, "denormal-fp-math-f32">;
