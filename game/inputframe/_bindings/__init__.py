"""A player's binding overrides and preferences, and their validation rules."""
