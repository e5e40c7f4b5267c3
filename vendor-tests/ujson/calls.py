import ujson


def step(index: int) -> None:
    record = {"n": [index, 2], "é": [3]}
    ujson.loads(ujson.dumps(record)), ujson.dumps([{1}], default=repr)
    try:
        ujson.loads("[1,")
    except ujson.JSONDecodeError:
        pass
