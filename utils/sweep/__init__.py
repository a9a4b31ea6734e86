"""The conformance sweep: llc and the assemblers judge atomic-ir's answers."""
