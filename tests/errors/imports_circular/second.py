from first import VALUE

DOUBLE = VALUE * 2
