"""Implements rendering, audio and rumble. These modules never modify the world state."""
