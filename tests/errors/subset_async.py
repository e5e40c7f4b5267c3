from typing import Any


async def fetch(source: Any) -> None:
    await source.connect()
    async for line in source:
        print(line)
    async with source:
        print([line async for line in source])
# postc: flags --standard
