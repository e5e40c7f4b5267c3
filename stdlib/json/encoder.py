"""Where CPython defines this."""

from _json.classes import JSONEncoder as JSONEncoder
