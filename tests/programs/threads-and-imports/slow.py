import time

print("imported once")
time.sleep(0.1)
ANSWER = len("six") * 14
