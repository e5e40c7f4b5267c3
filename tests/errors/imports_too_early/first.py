from second import OTHER

VALUE = 1
