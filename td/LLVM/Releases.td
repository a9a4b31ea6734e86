// The releases of LLVM that the records in this folder describe.

def LLVM22 : LLVMRelease<22>;
