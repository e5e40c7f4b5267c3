import first
from . import second
