"""Another name of `importlib._bootstrap_external`, which `importlib` itself has to do without."""

import sys

if "importlib" in sys.modules and not hasattr(sys.modules["importlib"], "_bootstrap_external"):
    raise ImportError(__name__)
del sys.modules[__name__]
sys.modules[__name__] = __import__("importlib")._bootstrap_external
