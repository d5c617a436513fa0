"""How the audit, the course and the commands read and write files, pages and terminal text."""
