"""`_string`: the parser of `str.format`, for `string.Formatter`."""

from __future__ import annotations

from typing import Any


def _require_text(text: Any) -> None:
    if not isinstance(text, str):
        raise TypeError(f"expected str, got {type(text).__name__}")


def _read_field(text: str, at: int) -> tuple[str, str, str | None, int]:
    """The name, the format and the conversion of the field that starts here, and where it ends."""
    start = at
    while at < len(text) and text[at] not in "}:!":
        if text[at] == "{":
            raise ValueError("unexpected '{' in field name")
        if text[at] == "[":
            at = text.find("]", at) % (len(text) + 1) - 1
        at += 1
    if at >= len(text):
        raise ValueError("expected '}' before end of string")
    name, conversion = text[start:at], None
    if text[at] == "!":
        conversion = text[at + 1 : at + 2]
        if not conversion:
            raise ValueError("end of string while looking for conversion specifier")
        at += 2
        if text[at : at + 1] not in ":}":
            raise ValueError("expected ':' after conversion specifier")
    if text[at : at + 1] == "}":
        return name, "", conversion, at + 1
    depth = 1
    for end in range(at + 1, len(text)):
        depth += (text[end] == "{") - (text[end] == "}")
        if depth == 0:
            return name, text[at + 1 : end], conversion, end + 1
    raise ValueError("unmatched '{' in format spec")


def _pieces(text: str) -> Any:
    at = 0
    while at < len(text):
        end = min(text.find("{", at) % (len(text) + 1), text.find("}", at) % (len(text) + 1))
        brace, following = text[end : end + 1], text[end + 1 : end + 2]
        if brace == following:
            yield text[at : end + 1], None, None, None
            at = end + 2
        elif brace == "}" or not following:
            raise ValueError(f"Single '{brace}' encountered in format string")
        else:
            name, spec, conversion, after = _read_field(text, end + 1)
            yield text[at:end], name, spec, conversion
            at = after


def formatter_parser(text: str, /) -> Any:
    _require_text(text)
    return _pieces(text)


def _name_end(text: str, start: int) -> int:
    return min(text.find(".", start) % (len(text) + 1), text.find("[", start) % (len(text) + 1))


def _key(text: str) -> int | str:
    return int(text) if text.isdecimal() else text


def _steps(text: str, at: int) -> Any:
    while at < len(text):
        if text[at] not in ".[":
            raise ValueError("Only '.' or '[' may follow ']' in format field specifier")
        is_attribute = text[at] == "."
        end = _name_end(text, at + 1) if is_attribute else text.find("]", at)
        if end < 0:
            raise ValueError("Missing ']' in format string")
        name = text[at + 1 : end]
        if not name:
            raise ValueError("Empty attribute in format string")
        yield is_attribute, name if is_attribute else _key(name)
        at = end + (not is_attribute)


def formatter_field_name_split(text: str, /) -> tuple[int | str, Any]:
    _require_text(text)
    end = _name_end(text, 0)
    return _key(text[:end]), _steps(text, end)
