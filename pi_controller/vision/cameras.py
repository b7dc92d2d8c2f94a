"""Where frames come from: a Pi camera, a webcam or a video file."""

import sys
import time
from collections.abc import Generator
from pathlib import Path
from typing import Any, Protocol, TypeAlias

import cv2
from msgspec import Struct

from pi_controller.core.clock import Clock
from pi_controller.core.errors import Unavailable
from pi_controller.vision.boxes import Picture
from pi_controller.vision.settings import CameraSettings


class Frame(Struct, frozen=True):
    """`at` is in seconds, and only comparable with other frames from the same camera."""

    picture: Picture
    at: float


Frames: TypeAlias = Generator[Frame, None, None]

_SIZE = (960, 720)
_FRAMES_A_SECOND = 10
# Exposure swings about when a camera starts, which would look like a throw.
_WARM_UP_FRAMES = 8
_TIMEOUT_SECONDS = 3.0
_FOCUS_SECONDS = 6.0
# Where a lens is put if it finds nothing to focus on: our own tray's floor, 0.19 m away.
_USUAL_DIOPTRES = 1 / 0.19
# libcamera's AfModeManual.
_MANUAL_FOCUS = 0
# Debian's OpenCV would try GStreamer first, which queues frames whatever it is asked.
_WEBCAM_API = cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY


class Camera(Protocol):
    name: str

    def frames(self) -> Frames:
        """Runs the camera until the generator is closed. It ends only with `Unavailable`."""


def camera_for(settings: CameraSettings, clock: Clock) -> Camera:
    if settings.video:
        return VideoFile(settings.video, clock)
    if settings.kind == "usb":
        return Webcam(settings.number, clock)
    return PiCamera(settings.number, clock)


class PiCamera:
    def __init__(self, number: int, clock: Clock) -> None:
        self.name = f"Pi camera {number}"
        self._number = number
        self._clock = clock
        self._dioptres: float | None = None

    def frames(self) -> Frames:
        try:
            yield from self._frames()
        except ImportError as error:
            raise Unavailable(
                f"the Pi camera needs picamera2 ({error}). Run: sudo apt install python3-picamera2."
                ' For a webcam, set kind = "usb" under [camera].'
            ) from error
        except (IndexError, RuntimeError, OSError) as error:
            raise Unavailable(
                f"{self.name} gives no pictures ({str(error) or 'timed out'}). Close other programs"
                " that use it, or switch off and reseat both ends of its ribbon cable."
            ) from error

    def _frames(self) -> Frames:
        from picamera2 import Picamera2

        camera = Picamera2(self._number)
        try:
            camera.configure(_whole_view(camera))
            camera.start()
            if "AfMode" in camera.camera_controls:
                self._focus(camera)
            for _ in range(_WARM_UP_FRAMES):
                camera.capture_array(wait=_TIMEOUT_SECONDS)
            while True:
                yield Frame(camera.capture_array(wait=_TIMEOUT_SECONDS), self._clock())
        finally:
            # After a time-out, closing would wait for ever on the capture that never came.
            camera.cancel_all_and_flush()
            camera.close()

    def _focus(self, camera: Any) -> None:
        """Once, and then held: a lens left to itself would follow each hand, and blur the dice."""
        if self._dioptres is None:
            try:
                if camera.autofocus_cycle(wait=_FOCUS_SECONDS):
                    self._dioptres = camera.capture_metadata(wait=_TIMEOUT_SECONDS)["LensPosition"]
            except TimeoutError:
                camera.cancel_all_and_flush()
        position = _USUAL_DIOPTRES if self._dioptres is None else self._dioptres
        camera.set_controls({"AfMode": _MANUAL_FOCUS, "LensPosition": position})


def _whole_view(camera: Any) -> Any:
    """Asked only for a small picture, picamera2 picks a mode that crops the sensor.

    Half the sensor's size is the mode that joins its pixels in fours, and crops nothing.
    """
    width, height = camera.sensor_resolution
    size = 32 * round(_SIZE[1] * width / height / 32), _SIZE[1]
    return camera.create_video_configuration(
        # libcamera's "RGB888" is blue first in memory, as OpenCV wants.
        main={"size": size, "format": "RGB888"},
        raw={"size": (width // 2, height // 2)},
        controls={"FrameRate": _FRAMES_A_SECOND},
    )


class Webcam:
    def __init__(self, number: int, clock: Clock) -> None:
        self.name = f"USB camera {number}"
        self._number = number
        self._clock = clock

    def frames(self) -> Frames:
        capture = cv2.VideoCapture(self._number, _WEBCAM_API)
        try:
            capture.set(cv2.CAP_PROP_FRAME_WIDTH, _SIZE[0])
            capture.set(cv2.CAP_PROP_FRAME_HEIGHT, _SIZE[1])
            capture.set(cv2.CAP_PROP_FPS, _FRAMES_A_SECOND)
            # Frames that queued up while we were reading would pass for new ones.
            capture.set(cv2.CAP_PROP_BUFFERSIZE, 1)
            if all(capture.grab() for _ in range(_WARM_UP_FRAMES)):
                while (shot := capture.read())[0]:
                    yield Frame(shot[1], self._clock())
        finally:
            capture.release()
        raise Unavailable(
            f"{self.name} gives no pictures. Plug it in, close other programs that use it, and"
            " check that `number` under [camera] is the N of its /dev/videoN."
        )


class VideoFile:
    """Plays at its own speed, and pauses while nobody watches, so no throw is shown twice."""

    def __init__(self, path: Path, clock: Clock) -> None:
        self.name = f"The video {path}"
        self._path = path
        self._clock = clock
        self._capture = cv2.VideoCapture()
        self._played = 0.0

    def frames(self) -> Frames:
        if not self._capture.isOpened() and self._path.is_file():
            self._capture.open(str(self._path))
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        period = 1 / (rate if rate >= 1 else _FRAMES_A_SECOND)
        while (shot := self._capture.read())[0]:
            due = self._clock() + period
            self._played += period
            yield Frame(shot[1], self._played)
            time.sleep(max(0, due - self._clock()))
        problem = "has ended" if self._played else "is missing, or is not a video"
        raise Unavailable(f"{self._path}: {problem}. Check `video` under [camera].")
