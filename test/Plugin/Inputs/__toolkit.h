// Its name makes this a system header.
#pragma clang system_header

__attribute__((device)) inline void await(int *Flag) {
  while (!__atomic_exchange_n(Flag, 0, __ATOMIC_ACQUIRE)) {
  }
}

template <typename T> __attribute__((device)) void publish(T *To, T *From) {
  __atomic_store(To, From, __ATOMIC_RELAXED);
}
