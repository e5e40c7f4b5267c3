import io
from typing import Optional

SAMPLE = """\
; greenhouse controller
[pump]
enabled = yes
rate = 2.75
zones = 1, 2, 5

[display]
title = Bench A
brightness = 80
"""


class ConfigError(ValueError):
    pass


def convert(raw: str):
    if "," in raw:
        return [convert(part.strip()) for part in raw.split(",")]
    if raw.lower() in ("yes", "no"):
        return raw.lower() == "yes"
    for kind in (int, float):
        try:
            return kind(raw)
        except ValueError:
            pass
    return raw


def load(stream) -> dict:
    config = {}
    section: Optional[dict] = None
    for number, line in enumerate(stream, start=1):
        line = line.strip()
        if not line or line.startswith((";", "#")):
            continue
        if line[0] == "[" and line[-1] == "]":
            section = config.setdefault(line[1:-1], {})
            continue
        key, sep, value = line.partition("=")
        if not sep or section is None:
            raise ConfigError(f"line {number}: cannot read {line!r}")
        section[key.strip()] = convert(value.strip())
    return config


defaults = {"pump": {"rate": 1.0, "timeout": None}, "display": {"brightness": 50}}
for text in (SAMPLE, "[pump]\nrate 3\n"):
    try:
        with io.StringIO(text) as handle:
            loaded = load(handle)
    except ConfigError as exc:
        print("error:", exc)
        continue
    for name, values in loaded.items():
        for key, value in {**defaults.get(name, {}), **values}.items():
            print(f"{name}.{key} = {value!r} ({type(value).__name__})")
