import pipeline


def step(index: int) -> None:
    pipeline.scaler(index, offset=1)(2), list(pipeline.fibonacci(3))
    try:
        list(pipeline.parse("oops"))
    except pipeline.ParseError:
        pass
