"""With `--unchecked`, an index is trusted. This one is past the end but inside the storage."""

# postc: flags --unchecked
numbers = [1, 2, 3]
print(numbers[-1], numbers.pop())
try:
    numbers[2] = 4
    print("not checked")
except IndexError:
    print("checked")
