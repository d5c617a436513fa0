"""What ``spanlib.testing`` needs."""
