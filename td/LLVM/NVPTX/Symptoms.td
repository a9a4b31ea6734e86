// What llc and ptxas do with the NVPTX atomics that we refuse.
