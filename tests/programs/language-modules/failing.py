print("failing runs")
VALUE = int("x")
