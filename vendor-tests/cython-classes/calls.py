import grids


def step(index: int) -> None:
    grid = grids.Grid(2, 2)
    grid[1, 1] = (grids.Vector(index, 1) * 2).length
    grids.total(grids.column(grid, 1))
    grids.invert(bytearray(3))
