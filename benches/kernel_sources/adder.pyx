def add(double x, double y):
    return x + y
