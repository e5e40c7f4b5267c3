class Scale:
    def apply(self, x, *, factor=2.0):
        return x * factor


def total(*values: int, **options: bool) -> int:
    return max(*values)
# postc: flags --standard
