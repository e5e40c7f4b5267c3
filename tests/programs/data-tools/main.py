"""json, csv, re and argparse, as scripts use them."""

import argparse
from types import SimpleNamespace

import sales  # noqa: F401
import settings  # noqa: F401


ns = SimpleNamespace()
ns.x = 1
ns.x += 1
a = argparse.Namespace()
a.y = "s"
print(ns, a, ns.x + 1)
del ns.x
class C(SimpleNamespace):
    def f(self):
        self.z = 3
c = C(q=1); c.f(); c.w = 2
print(c, c.w)
