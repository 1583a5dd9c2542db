"""The browser, desktop, headless and playback platforms."""
