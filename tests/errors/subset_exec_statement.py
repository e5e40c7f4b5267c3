exec "print(1)"
# postc: flags --standard
