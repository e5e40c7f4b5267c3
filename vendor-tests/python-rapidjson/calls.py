import rapidjson


def step(index: int) -> None:
    rapidjson.loads(rapidjson.dumps({"n": [index, 1.5, "é"]}))
    try:
        rapidjson.loads("[1,")
    except rapidjson.JSONDecodeError:
        pass
