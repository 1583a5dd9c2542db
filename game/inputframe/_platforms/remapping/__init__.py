"""Gives an unchanged pygame game remapped input, as ordinary events and device state."""
