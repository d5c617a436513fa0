"""What ``spanlib.tokens`` needs."""
