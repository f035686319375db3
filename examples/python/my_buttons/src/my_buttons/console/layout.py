"""Where the console's parts are, in metres and radians. The top of the table is at z = 0."""

KEYS = ["key1", "key2", "key3"]
KEY_TOP = 0.04
KEY_TRAVEL = 0.012

# The fader's knob slides along y, from its start at level 0 to FADER_TRAVEL further on at level 1.
FADER_START = (-0.15, 0.12)
FADER_TRAVEL = 0.16
KNOB_HEIGHT = 0.04

# The gate is a paddle that turns about an upright post. When it is shut it points along x.
GATE_POST = (-0.2, -0.28)
GATE_LENGTH = 0.14
GATE_HEIGHT = 0.04
GATE_SWING = 1.2
