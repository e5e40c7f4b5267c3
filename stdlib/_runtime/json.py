"""Primitives for the strings of JSON. runtime/include/post_json.h describes each."""

from _builtins.buffer import Buffer
from _intrinsics import Word, primitive
from postyp import UInt8


@primitive("post_json_plain_end", effect="pure", engine="json")
def plain_end(text: str, start: Word) -> Word: ...


@primitive("post_json_find_key", engine="json")
def find_key(text: str, start: Word, known: Buffer[str]) -> Word: ...


@primitive("post_json_read_string", engine="json")
def read_string(text: str, start: Word, is_strict: bool, outcome: Buffer[Word]) -> str: ...


@primitive("post_json_put_string", engine="json")
def put_string(
    buffer: Buffer[UInt8], at: Word, text: str, start: Word, end: Word, is_ascii: bool
) -> Word: ...
