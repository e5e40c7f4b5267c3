"""Message passing for a greenhouse controller."""

from greenhouse.bus import Bus, topic_matches

VERSION = (1, 4, 0)

__all__ = ["VERSION", "Bus", "topic_matches"]
