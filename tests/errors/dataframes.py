from postyp import DataFrame, Series


def total(table: DataFrame, column: Series) -> None:
    pass
