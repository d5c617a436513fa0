"""What ``spanlib.mapping`` needs."""
