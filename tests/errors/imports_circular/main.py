import first

print(first.VALUE)
