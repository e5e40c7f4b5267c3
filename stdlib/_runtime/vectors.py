"""runtime/vectors/. The compiler declares the rest itself."""

from _intrinsics import primitive


@primitive("post_vector_move")
def move(to: int, to_step: int, source: int, source_step: int, count: int, size: int) -> None: ...
