"""Layer JSON configuration files (RFC 7386 merge patch) and query the result."""

import sys
from pathlib import Path
from typing import TypedDict, TypeGuard, Union

Json = Union[None, bool, int, float, str, list["Json"], dict[str, "Json"]]

ESCAPES = {'"': '"', "\\": "\\", "/": "/", "n": "\n", "t": "\t"}
LITERALS: dict[str, Json] = {"true": True, "false": False, "null": None}


class Endpoint(TypedDict):
    host: str
    port: int


class Reader:
    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def fail(self, wanted: str) -> ValueError:
        line = self.text.count("\n", 0, self.at) + 1
        column = self.at - self.text.rfind("\n", 0, self.at)
        return ValueError(f"{line}:{column}: expected {wanted}")

    def accept(self, token: str) -> bool:
        while self.text[self.at : self.at + 1].isspace():
            self.at += 1
        if found := self.text.startswith(token, self.at):
            self.at += len(token)
        return found

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise self.fail(repr(token))

    def string(self) -> str:
        out = ""
        while (char := self.text[self.at]) != '"':
            if self.text.startswith("\\u", self.at):
                out += chr(int(self.text[self.at + 2 : self.at + 6], 16))
                self.at += 6
            elif char == "\\":
                out += ESCAPES[self.text[self.at + 1]]
                self.at += 2
            else:
                out += char
                self.at += 1
        self.at += 1
        return out

    def value(self) -> Json:
        if self.accept('"'):
            return self.string()
        if self.accept("["):
            items: list[Json] = []
            while not self.accept("]"):
                if items:
                    self.expect(",")
                items.append(self.value())
            return items
        if self.accept("{"):
            members: dict[str, Json] = {}
            while not self.accept("}"):
                for token in ',"' if members else '"':
                    self.expect(token)
                key = self.string()
                self.expect(":")
                members[key] = self.value()
            return members
        for word, literal in LITERALS.items():
            if self.accept(word):
                return literal
        rest = self.text[self.at :]
        digits = rest[: len(rest) - len(rest.lstrip("+-.eE0123456789"))]
        if not digits:
            raise self.fail("a value")
        self.at += len(digits)
        return float(digits) if set(digits) & set(".eE") else int(digits)


def merge(base: Json, patch: Json) -> Json:
    if not isinstance(patch, dict):
        return patch
    old = base if isinstance(base, dict) else {}
    changed = {key: merge(old.get(key), value) for key, value in patch.items()}
    return {k: v for k, v in {**old, **changed}.items() if k not in patch or v is not None}


def flatten(node: Json, path: tuple[str | int, ...] = ()) -> list[tuple[str, Json]]:
    if isinstance(node, dict) and node:
        return [leaf for key, child in node.items() for leaf in flatten(child, (*path, key))]
    if isinstance(node, list) and any(isinstance(x, str | list | dict) for x in node):
        return [leaf for i, child in enumerate(node) for leaf in flatten(child, path + (i,))]
    return [("".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in path), node)]


def is_numeric(items: list[Json]) -> TypeGuard[list[int | float]]:
    return all(isinstance(x, (int, float)) and not isinstance(x, bool) for x in items)


def endpoint(node: Json) -> Endpoint | None:
    match node:
        case {"enabled": False}:
            return None
        case {"host": str(host), "port": int(port), **extra}:
            if extra:
                print("  ignoring", extra)
            return {"host": host, "port": port}
        case str() if ":" in node:
            host, digits = node.rsplit(":", maxsplit=1)
            return Endpoint(host=host, port=int(digits))
    raise TypeError(f"not an endpoint: {node!r} ({type(node).__name__})")


def main() -> None:
    config: Json = None
    for name in sys.argv[1:]:
        try:
            text = (Path(__file__).parent / name).read_text(encoding="utf-8")
            config = merge(config, Reader(text).value())
        except FileNotFoundError:
            print(name, "is absent")
        except ValueError as error:
            print(f"{name}:{error}")
    for path, leaf in flatten(config):
        print(f"{path:<24}= {leaf!r}")
    match config:
        case {"peers": [*peers], "backoff": list(delays)} if is_numeric(delays):
            print("total backoff", sum(delays), "worst", max(delays))
            for peer in peers:
                try:
                    found = endpoint(peer)
                    print(found and f"{found['host']} on {found['port'] + 1}", found)
                except TypeError as error:
                    print(error)


if __name__ == "__main__":
    main()
