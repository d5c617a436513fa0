"""What ``spanlib.units`` needs."""
