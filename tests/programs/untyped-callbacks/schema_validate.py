"""Declarative validation of nested records."""


class Invalid(Exception):
    def __init__(self, message, path=None):
        super().__init__(message)
        self.path = path or []

    def __str__(self):
        return f"{'.'.join(map(str, self.path)) or '<root>'}: {self.args[0]}"


class Optional:
    def __init__(self, schema, default=None):
        self.schema, self.default = schema, default


def between(low, high):
    def check(value):
        if not low <= value <= high:
            raise Invalid(f"{value!r} is not in {low}..{high}")
        return value
    return check


def all_of(*schemas):
    def check(value):
        for schema in schemas:
            value = validate(schema, value)
        return value
    return check


def at(key, schema, value):
    try:
        return validate(schema, value)
    except Invalid as error:
        error.path.insert(0, key)
        raise


def validate(schema, value):
    if isinstance(schema, Optional):
        return schema.default if value is None else validate(schema.schema, value)
    if isinstance(schema, type):
        if not isinstance(value, schema):
            raise Invalid(f"expected {schema.__name__}, got {type(value).__name__}")
        return value
    if isinstance(schema, dict):
        validate(dict, value)
        if extra := value.keys() - schema.keys():
            raise Invalid(f"unknown keys {sorted(extra)}")
        return {key: at(key, sub, value.get(key)) for key, sub in schema.items()}
    if isinstance(schema, list):
        return [at(i, schema[0], item) for i, item in enumerate(validate(list, value))]
    if isinstance(schema, set):
        if value not in schema:
            raise Invalid(f"{value!r} is not one of {sorted(schema)}")
        return value
    return schema(value)


USER = {
    "name": all_of(str, str.strip),
    "age": all_of(int, between(0, 130)),
    "role": Optional({"admin", "staff"}, "staff"),
    "phones": Optional([{"kind": str, "number": str}], []),
}

samples = [
    {"name": " Ada ", "age": 36, "phones": [{"kind": "home", "number": "123"}]},
    {"name": "Bob", "age": 200},
    {"name": "Cy", "age": 3, "role": "king"},
    {"name": "Di", "age": 40, "phones": [{"kind": "work", "number": 5}]},
    {"name": "Ed", "age": 1, "pet": "cat"},
    ["not", "a", "dict"],
]
for sample in samples:
    try:
        print(validate(USER, sample))
    except Invalid as error:
        print("invalid", error)
