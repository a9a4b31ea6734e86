// How llc usually fails on what a processor lacks.

let EveryTarget = true in def : Symptom<compiler_error, "Cannot select">;
