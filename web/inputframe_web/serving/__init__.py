"""The servers of `inputframe play`, `collect` and `report --serve`, and file watching."""
