from state import LOG

__all__ = ["SIZE"]
SIZE = 8
TAX = 99.0
LOG.append(__name__)
