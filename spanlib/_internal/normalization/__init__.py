"""What ``spanlib.normalization`` needs."""
