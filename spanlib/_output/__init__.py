"""How the audit, the course and the commands write files, terminal text and tables."""
