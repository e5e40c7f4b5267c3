def twice(x: int, x: int) -> int:
    break


return 0
