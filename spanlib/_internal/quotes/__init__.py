"""What ``spanlib.quotes`` needs."""
