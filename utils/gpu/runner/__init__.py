"""Runs built kernels on an NVIDIA GPU. It needs only Python and CUDA's driver."""
