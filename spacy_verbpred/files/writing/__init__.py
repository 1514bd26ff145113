"""The formats that `annotate` writes. Each is encoded a shard at a time, and joined without holding it all."""
