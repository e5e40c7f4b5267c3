import helpers
from helpers import _secret

print(helpers._secret(), _secret(), helpers.reveel())
# postc: flags --standard
