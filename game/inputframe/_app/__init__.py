"""The frame loop, which connects a player's input to a platform."""
