"""The speed of the whole product: the sections of `python -m benchmarks.speed`."""
