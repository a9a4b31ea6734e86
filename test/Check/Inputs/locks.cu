// A line that ends in "deadlocks" must get the finding, and no other may.

#define KERNEL extern "C" __attribute__((global)) void
#define DEVICE static __attribute__((device))
#ifdef __HIP__
#define LANE __builtin_amdgcn_workitem_id_x()
#define BLOCK __builtin_amdgcn_workgroup_id_x()
#define ONE_THREAD __attribute__((amdgpu_flat_work_group_size(1, 1)))
#else
#define LANE __nvvm_read_ptx_sreg_tid_x()
#define BLOCK __nvvm_read_ptx_sreg_ctaid_x()
#define ONE_THREAD __attribute__((launch_bounds(1)))
#endif
#define SWAP(P, V) __atomic_exchange_n(P, V, __ATOMIC_RELAXED)
#define CAS(P, Old, New) __sync_val_compare_and_swap(P, Old, New)
#define LOAD(P) __atomic_load_n(P, __ATOMIC_RELAXED)
#define STORE(P, V) __atomic_store_n(P, V, __ATOMIC_RELAXED)
#define ADD(P, V) __atomic_fetch_add(P, V, __ATOMIC_RELAXED)

// clang-format off
KERNEL bySwap(int *Lock, int *N) {
  while (SWAP(Lock, 1)) {} // deadlocks
  ++*N;
  STORE(Lock, 0);
}

KERNEL byCompare(int *Lock, int *N) {
  while (CAS(Lock, 0, 1) != 0) {} // deadlocks
  ++*N;
  SWAP(Lock, 0);
}

KERNEL byTicket(int *Next, int *Serving, int *N) {
  int Mine = ADD(Next, 1);
  while (LOAD(Serving) != Mine) {} // deadlocks
  ++*N;
  ADD(Serving, 1);
}

KERNEL behindBoundsTest(int *Lock, int *N, unsigned Size) {
  if (BLOCK * 256 + LANE >= Size)
    return;
  while (SWAP(Lock + BLOCK, 1)) {} // deadlocks
  ++*N;
  STORE(Lock + BLOCK, 0);
}

DEVICE __attribute__((noinline)) void locked(int *Lock, int *N) {
  while (SWAP(Lock, 1)) {} // deadlocks
  ++*N;
  STORE(Lock, 0);
}
KERNEL inCallee(int *Lock, int *N) { locked(Lock, N); }

// The optimizer moves the release out of the loop.
KERNEL releasedInside(int *Lock, int *N) {
  for (bool Done = false; !Done;)
    if (!SWAP(Lock, 1)) { // deadlocks
      ++*N;
      STORE(Lock, 0);
      Done = true;
    }
}

KERNEL retryLoop(int *P) {
  int Old = *P, Assumed;
  do {
    Assumed = Old;
    Old = CAS(P, Assumed, Assumed * 3);
  } while (Old != Assumed);
  STORE(P, 0);
}

KERNEL oneLane(int *Lock, int *N) {
  if (LANE == 0) {
    while (SWAP(Lock, 1)) {}
    ++*N;
    STORE(Lock, 0);
  }
}

KERNEL oneLaneOfEachWave(int *Lock, int *N) {
  if (LANE % 64 != 0)
    return;
  while (SWAP(Lock, 1)) {}
  ++*N;
  STORE(Lock, 0);
}

KERNEL eachInTurn(int *Lock, int *N) {
#pragma nounroll
  for (unsigned Turn = 0; Turn < 64; ++Turn)
    if (LANE % 64 == Turn) {
      while (SWAP(Lock, 1)) {}
      ++*N;
      STORE(Lock, 0);
    }
}

KERNEL lockOfItsOwn(int *Locks, int *N) {
  while (SWAP(Locks + LANE, 1)) {}
  ++N[LANE];
  STORE(Locks + LANE, 0);
}

DEVICE __attribute__((noinline)) void lockedByOne(int *Lock, int *N) {
  while (SWAP(Lock, 1)) {}
  ++*N;
  STORE(Lock, 0);
}
KERNEL oneLaneCalls(int *Lock, int *N) {
  if (LANE == 0)
    lockedByOne(Lock, N);
}

KERNEL ONE_THREAD oneThread(int *Lock, int *N) {
  while (SWAP(Lock, 1)) {}
  ++*N;
  STORE(Lock, 0);
}

KERNEL awaitsFlag(int *Flag, int *N) {
  while (LOAD(Flag) == 0) {}
  N[LANE] = 1;
  STORE(Flag, 2);
}

KERNEL givesUp(int *Lock, int *N) {
#pragma nounroll
  for (int Try = 0; Try < 100; ++Try)
    if (!SWAP(Lock, 1)) {
      ++*N;
      STORE(Lock, 0);
      break;
    }
}

KERNEL handsOver(int *Flag) {
  if (LANE == 0)
    STORE(Flag, 1);
  else if (LANE == 1)
    while (LOAD(Flag) == 0) {} // deadlocks
}

KERNEL raisesTooLate(int *Flag, int *N) {
  if (LANE == 0)
    STORE(Flag, 0);
  if (*N > 0) {
    if (LANE % 32 != 0)
      while (ADD(Flag, 0) != 1) {} // deadlocks
    N[LANE] = 1;
    if (LANE % 32 == 0)
      SWAP(Flag, 1);
  }
}

KERNEL raisesFirst(int *Flag, int *N) {
  if (LANE == 0)
    STORE(Flag, 1);
  N[LANE] = 1;
  asm volatile("" ::: "memory");
  if (LANE < 8)
    while (LOAD(Flag) == 0) {}
}

KERNEL raisesFromAnotherWave(int *Flag) {
  if (LANE == 0)
    STORE(Flag, 1);
  else if (LANE % 64 == 0)
    while (LOAD(Flag) == 0) {}
}

KERNEL raisesFromAnotherBlock(int *Flag) {
  if (BLOCK == 0) {
    if (LANE == 0)
      STORE(Flag, 1);
  } else if (LANE == 1) {
    while (LOAD(Flag) == 0) {}
  }
}

KERNEL waitsForEarlierBlocks(int *Count) {
  if (LANE == 0)
    ADD(Count, 1);
  else if (LANE == 1)
    while (LOAD(Count) < int(BLOCK)) {}
}

KERNEL lowersFlag(int *Flag) {
  if (LANE == 0)
    STORE(Flag, 0);
  else
    while (LOAD(Flag) == 0) {}
}

KERNEL pollsForAWhile(int *Flag) {
  if (LANE == 0)
    STORE(Flag, 1);
  else
    for (int Try = 0; Try < 1000 && LOAD(Flag) == 0; ++Try) {}
}
