import colections
import os.pth
import requests
import sqlite3
from _builtins import list as private_list
from itertools import chian


def fetch() -> None:
    print(requests.get("page").text, colections.deque())
