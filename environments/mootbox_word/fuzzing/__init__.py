"""Documents and cursors that the fuzzer draws."""
