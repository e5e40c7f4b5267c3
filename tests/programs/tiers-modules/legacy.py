print("legacy starts")
from shop import stock  # noqa: E402


def clear(item):
    try:
        while True:
            print(stock.sell(item, count=2), stock.sold)
    except stock.SoldOut as error:
        print(repr(error), isinstance(item, stock.Item))
