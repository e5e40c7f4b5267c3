print("shop starts")
CURRENCY = "EUR"
