"""Takes one picture, and counts the dice in it."""

import time
from contextlib import closing

from pi_controller.vision import require_extra
from pi_controller.vision.settings import CameraSettings


def probe(settings: CameraSettings) -> str:
    """What the camera sees now, in a sentence. Raises `Unavailable`, with the cause and the fix."""
    require_extra()
    from pi_controller.vision.cameras import camera_for
    from pi_controller.vision.reader import Reader

    camera = camera_for(settings, time.monotonic)
    with closing(camera.frames()) as frames:
        picture = next(frames).picture
    height, width = picture.shape[:2]
    count = len(Reader().read(picture))
    dice = "1 die" if count == 1 else f"{count} dice"
    return f"{camera.name} gives {width}x{height} pictures and sees {dice}"
