"""Interactive rebinding, and the prompts that display an action's controls."""
