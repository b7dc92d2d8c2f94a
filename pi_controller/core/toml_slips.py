"""Parses TOML as people type it. A slip with only one meaning is taken, and any other is named."""

import re
from typing import Any, Final

import tomli

# What word processors and web pages put in place of spaces and quotes.
TYPOGRAPHY: Final = str.maketrans("\u00a0\u202f\u201c\u201d\u201e", '  """')

# Each costs another reading of the whole file.
_SLIPS_FORGIVEN = 30
_PAIR = r"""(\s*[\w."' -]+?)\s*+([=:])\s*+(.*?)((?<!\s)\s++#.*)?"""
_STRING = r'"[^"]*"'
_BACKSLASH = r"\\\\?"
# It comes along with an example that is copied from a page of Markdown.
_FENCE = r"\s*```\w*\s*"
_OTHER_COMMENT = r"""((?:[^"'#]*\s)?)(?://|;)(.*)"""
_LONGEST = 1000


def forgiving_loads(text: str) -> dict[str, Any]:
    """Raises `ValueError` with the cause and the fix."""
    for _ in range(_SLIPS_FORGIVEN):
        try:
            return tomli.loads(text)
        except tomli.TOMLDecodeError as error:
            text = _with_slip_mended(text, str(error))
        except ValueError:
            raise ValueError("a number has too many digits. Shorten it.") from None
    raise ValueError('too many lines need mending. Put text "in quotes", and write / for \\.')


def _with_slip_mended(text: str, complaint: str) -> str:
    lines = text.split("\n")
    last_line = text.rstrip().count("\n") + 1
    cause = complaint.replace("at end of document", f"at line {last_line}")
    at = int(re.findall(r"line ([0-9]+)", cause)[-1]) - 1
    written = lines[at]
    if (plain := text.translate(TYPOGRAPHY)) != text and _is_valid(plain):
        return plain
    lines[at], sure = written.translate(TYPOGRAPHY), True
    if lines[at] == written:
        lines[at], sure = _mended(written)
    if sure and lines[at] != written:
        return "\n".join(lines)
    if lines[at] != written and not _is_valid(written) and _is_valid(lines[at]):
        raise ValueError(f"{cause}. Write: {lines[at].strip()}")
    if cause.startswith("Cannot declare") and written.lstrip().startswith("["):
        raise ValueError(f"{cause}. Move its keys under the first {written.strip()[:60]}")
    raise ValueError(f"{cause}. Mend that line: {written.strip()[:60]}")


def _is_valid(text: str) -> bool:
    try:
        tomli.loads(text)
    except ValueError:
        return False
    return True


def _mended(line: str) -> tuple[str, bool]:
    """The line as it was probably meant, and whether it can have meant nothing else."""
    if len(line) > _LONGEST:
        return line, False
    if re.fullmatch(_FENCE, line):
        return "", True
    if remark := re.fullmatch(_OTHER_COMMENT, line):
        return f"{remark[1]}#{remark[2]}", False
    if "\\" in line and re.search(_STRING, line):
        # A Windows path, in which TOML takes each backslash for an escape.
        return re.sub(_STRING, lambda text: re.sub(_BACKSLASH, r"\\\\", text[0]), line), True
    if not (pair := re.fullmatch(_PAIR, line.rstrip())):
        return line, False
    key, sign, value, comment = pair.groups("")
    if value.startswith("[") and value.endswith("]"):
        items = [item.strip() for item in value[1:-1].split(",")]
        meant = f"[{', '.join(map(_value, items))}]"
    else:
        items, meant = [value], _value(value)
    # With several words, a # may be one of them. With digits first, it may be a mistyped number.
    sure = sign == "=" and all(re.fullmatch(r"[^\W\d][\w./\\:-]*", item) for item in items)
    joined = re.sub(r"(?<=\w) +(?=\w)", "_", key) if re.fullmatch(r"[\w ]+", key) else key
    return f"{joined} = {meant}{comment}", sure and joined == key


def _value(written: str) -> str:
    if written.lower() in ("true", "false"):
        return written.lower()
    if number := re.fullmatch(
        r"0*([0-9]+)(?:[.,]([0-9]{1,2}))?(?: ?(?:%|s|sec|seconds))?", written
    ):
        return ".".join(filter(None, number.groups()))
    if not written or written[0] in "\"'[{":
        return written
    text = written.strip("\u2018\u2019").replace("\\", "\\\\").replace('"', '\\"')
    return f'"{text}"'
