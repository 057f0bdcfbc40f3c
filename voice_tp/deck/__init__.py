"""Questions, and reading them from files."""
