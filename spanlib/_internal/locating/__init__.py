"""What ``spanlib.locating`` needs."""
