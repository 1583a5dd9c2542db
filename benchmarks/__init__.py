"""Performance benchmarks. Each benchmark module defines `run_benchmark()`."""
