"""Where speech models come from: a folder that the maker chose, or the Hugging Face hub."""

from pathlib import Path, PurePosixPath
from typing import Any

from msgspec import Struct

from pi_controller.core.errors import BadInput, Unavailable


class ModelFiles(Struct, frozen=True):
    """A file that `folder` lacks is fetched from the hub, which keeps a copy."""

    folder: Path | None = None

    def find(self, repository: str, name: str) -> Path:
        file = PurePosixPath(name).name
        if self.folder is not None:
            for path in (self.folder / name, self.folder / file):
                if path.is_file():
                    return path
        from huggingface_hub import hf_hub_download

        try:
            return Path(hf_hub_download(repository, name))
        except Exception as error:  # The hub's errors share no base class from version to version.
            raise Unavailable(
                f"{file} cannot be fetched from {repository} ({type(error).__name__})."
                " Check the network and the voice's name in cast.toml,"
                " or put the file in a folder and name that with --models."
            ) from error

    def open_network(self, repository: str, name: str) -> Any:
        import onnxruntime

        path = self.find(repository, name)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # More threads mostly spin, on lines as short as ours.
        try:
            return onnxruntime.InferenceSession(path, options)
        except Exception as error:  # Nor do onnxruntime's.
            raise damaged(path) from error


def damaged(path: Path) -> BadInput:
    return BadInput(f"{path} is damaged, or is not the file that its name says. Download it again.")


def missing_extra(error: ImportError, extra: str = "voices") -> Unavailable:
    return Unavailable(
        f'Recording needs {error.name}. Run pip install ".[{extra}]" in the checkout.'
    )
