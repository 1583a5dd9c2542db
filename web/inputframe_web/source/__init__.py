"""Read-only inspection of a game directory: metadata, file selection and compatibility checks."""
