from first import VALUE

OTHER = 2
