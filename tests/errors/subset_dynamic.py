def inspect(value: object) -> None:
    eval("1 + 1")
    locals()
    breakpoint()
    getattr(value, "name")
    setattr(value, "name", 1)
    delattr(value, "name")
    hasattr(value, "name")
    __import__("math")
    type("Point", (), {})
# postc: flags --standard
