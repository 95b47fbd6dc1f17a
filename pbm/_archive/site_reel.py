"""The names by which the web board still knows `site_frames`."""

from pbm._archive.site_frames import Frames, picture

__all__ = ["Reel", "picture"]


class Reel(Frames):
    film = Frames.replay
