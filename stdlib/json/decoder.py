"""Where CPython defines these."""

from _json.classes import JSONDecoder as JSONDecoder
from _json.scanning import JSONDecodeError as JSONDecodeError
