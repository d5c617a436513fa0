"""What ``spanlib.revisions`` needs."""
