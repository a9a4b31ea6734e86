// Where llc chooses among the things that NVIDIA's processors can do.

// It keeps v2i32 and v2f32 in one register.
def WordPairs : Habit<Since22, [PackedF32]>;
// It gives ld and st an ordering and a scope.
def OrderedMoves : Habit<Since20, [MemoryModel]>;
// It selects a 16-bit compare-swap for the scoped intrinsics.
def ScopedCas16 : Habit<Since20, [Atom16]>;
// Its data layout has the pointers of tensor memory.
def TensorPointers : Habit<Since21, []>;
// It selects fence.acquire and fence.release.
def SelectsOneWayFences : Habit<Since21, [OneWayFences]>;
