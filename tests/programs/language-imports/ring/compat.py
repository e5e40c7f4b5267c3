import sys

OLD = sys.version_info[0] == 2
if OLD:
    from string import upper as shout
else:
    shout = str.upper
