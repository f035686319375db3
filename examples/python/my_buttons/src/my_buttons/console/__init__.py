"""A scene and tools of our own: three keys, a fader and a gate."""
