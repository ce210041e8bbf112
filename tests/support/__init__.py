"""What tests of any topic share, and benchmarks too. It imports nothing else of theirs."""
