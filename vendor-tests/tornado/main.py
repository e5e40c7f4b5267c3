# postc: everywhere
"""WebSocket frame masking. One function, limited API, single-phase init."""

import sys
from typing import Any

from tornado.speedups import websocket_mask


def main() -> int:
    mask: bytes = b"\x37\xfa\x21\x3d"
    print(websocket_mask(mask, b"Hello").hex())
    print(websocket_mask(mask, b""))

    for text in ["a", "four", "exactly8", "naïve café", "日本語のメッセージ"]:
        masked: bytes = websocket_mask(mask, text.encode("utf-8"))
        print(len(masked), masked.hex(), websocket_mask(mask, masked).decode("utf-8"))

    payload: bytes = b"0123456789" * 1000
    print(websocket_mask(mask, websocket_mask(mask, payload)) == payload)

    for bad_mask in [b"", b"abcde"]:
        try:
            websocket_mask(bad_mask, b"data")
        except ValueError as e:
            print(type(e).__name__, str(e))

    untyped: Any = websocket_mask
    print(untyped("abcd", "été"))
    try:
        untyped(mask)
    except TypeError as e:
        print(type(e).__name__, str(e))
    return 0


if __name__ == "__main__":
    sys.exit(main())
