"""A film for the camera to watch, as large as a Pi camera's frames."""

import cv2

from tests.vision.staging import dark, light, tray

_SIDE, _FRAMES_A_SECOND = 960, 10
# Two dice for Whatzit?, and one for Whoowasit?.
_SHOTS = (), (light(3), dark(4)), (), (light(2),)


def of_throws(folder, seconds):
    """A throw lands every other second."""
    path, codec = folder / "throws.avi", cv2.VideoWriter.fourcc(*"MJPG")
    writer = cv2.VideoWriter(str(path), codec, _FRAMES_A_SECOND, (_SIDE, _SIDE))
    pictures = [tray(*dice, size=_SIDE) for dice in _SHOTS]
    for frame in range(seconds * _FRAMES_A_SECOND):
        writer.write(pictures[frame // _FRAMES_A_SECOND % len(pictures)])
    writer.release()
    return path
