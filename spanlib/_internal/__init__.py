"""What only the library needs. Each folder serves the module of its name; the files serve all."""
