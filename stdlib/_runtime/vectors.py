"""runtime/vectors/. The compiler declares the rest itself."""

from _intrinsics import Word, primitive


@primitive("post_vector_move")
def move(
    to: Word, to_step: Word, source: Word, source_step: Word, count: Word, size: Word
) -> None: ...
