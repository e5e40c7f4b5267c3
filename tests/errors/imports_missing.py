import colections
import os.pth
import requests
import ssl
from _builtins import list as private_list
from itertools import chian


def fetch() -> None:
    print(requests.get("page").text, colections.deque())
