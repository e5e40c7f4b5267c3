from state import LOG

LOG.append("lazy")
VALUE = len(LOG)
