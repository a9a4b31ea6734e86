"""Builds kernels from requests, for the runner to try on an NVIDIA GPU."""
