import first

print(first.VALUE)
# postc: flags --standard
