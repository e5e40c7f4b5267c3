from lib import apply

for which in range(12):
    for x in [5e-324, 1e-310, 2e-308, 2.3e-308, 0.3, -744.0, -709.5, 709.7, 1e22, 1e300]:
        print(which, f"{apply(which, x):.12e}")
