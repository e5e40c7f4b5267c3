import httptools


class Request:
    def on_url(self, url: bytes) -> None:
        httptools.parse_url(url).path


def step(index: int) -> None:
    httptools.HttpRequestParser(Request()).feed_data(f"GET /{index} HTTP/1.1\r\n\r\n".encode())
