"""The libraries that the camera needs, which are too heavy to install or import for everyone."""

import importlib
import os

from pi_controller.core.errors import Unavailable


def require_extra() -> None:
    # We report a missing camera once, in plain words. OpenCV would at every attempt.
    os.environ.setdefault("OPENCV_LOG_LEVEL", "ERROR")
    for module in ("numpy", "cv2"):
        try:
            importlib.import_module(module)
        except ImportError as error:
            raise Unavailable(
                f"reading dice needs the camera extra ({error}). "
                "In the project's folder, run: pip install '.[camera]'"
            ) from error
