# postc: slow
# postc: keeps
"""An HTTP parser that calls the methods of an instance of the program's own class."""

from typing import Any

import httptools


class Request:
    def __init__(self) -> None:
        self.url = b""
        self.headers: dict[bytes, bytes] = {}
        self.body = bytearray()

    def on_url(self, url: bytes) -> None:
        self.url += url

    def on_header(self, name: bytes, value: bytes) -> None:
        if name == b"Bad":
            raise ValueError("a bad header")
        self.headers[name] = value

    def on_body(self, body: bytes) -> None:
        self.body += body

    def on_message_complete(self) -> None:
        print("complete", self.url, self.headers, self.body)


def main() -> None:
    request = Request()
    parser: Any = httptools.HttpRequestParser(request)
    wire = b"POST /a?b=1 HTTP/1.1\r\nHost: example\r\nContent-Length: 5\r\n\r\nhello"
    parser.feed_data(wire[:9])
    parser.feed_data(bytearray(wire[9:30]))
    parser.feed_data(memoryview(wire)[30:])
    print(parser.get_method(), parser.get_http_version(), parser.should_keep_alive())
    url: Any = httptools.parse_url(b"https://user@example:8080/path?query#part")
    print(url.schema, url.host, url.port, url.path, url.query, url.userinfo)
    for bad in [b"NOT HTTP\r\n", b"GET / HTTP/1.1\r\nBad: 1\r\n\r\n"]:
        try:
            httptools.HttpRequestParser(Request()).feed_data(bad)
        except httptools.HttpParserError as error:
            print(type(error).__name__, error, repr(error.__context__))
    try:
        httptools.parse_url(b"not a url")
    except httptools.HttpParserInvalidURLError as error:
        print(error)
