class InsufficientFunds(Exception):
    def __init__(self, account, amount):
        super().__init__(f"{account.name} cannot pay {amount}")
        self.account = account
        self.amount = amount


class Account:
    interest = 0.01
    count = 0

    def __init__(self, name, balance=0):
        self.name = name
        self._balance = balance
        self.log = []
        Account.count += 1

    @property
    def balance(self):
        return self._balance

    def deposit(self, amount):
        if amount <= 0:
            raise ValueError("amount must be positive")
        self._balance += amount
        self.log.append(("deposit", amount))
        return self

    def withdraw(self, amount):
        if amount > self._balance:
            raise InsufficientFunds(self, amount)
        self._balance -= amount
        self.log.append(("withdraw", amount))
        return self

    def month_end(self):
        self.deposit(round(self._balance * self.interest, 2))

    def __str__(self):
        return "%s: %.2f" % (self.name, self.balance)


class Savings(Account):
    interest = 0.05

    def withdraw(self, amount):
        super().withdraw(amount + 1)
        return self


class Bank:
    def __init__(self):
        self.accounts = {}

    def open(self, cls, name, *args):
        self.accounts[name] = cls(name, *args)
        return self.accounts[name]

    def transfer(self, a, b, amount):
        self.accounts[a].withdraw(amount)
        self.accounts[b].deposit(amount)

    def __iter__(self):
        return iter(self.accounts.values())

    def __len__(self):
        return len(self.accounts)


bank = Bank()
bank.open(Account, "ann", 100).deposit(50)
bank.open(Savings, "bob").deposit(20.5)
try:
    bank.transfer("ann", "bob", 30)
    bank.transfer("bob", "ann", 300)
except InsufficientFunds as e:
    print("error:", e, e.amount, e.account.name)
for acc in bank:
    acc.month_end()
    print(acc, acc.log)
print(len(bank), Account.count, sum(a.balance for a in bank))
print(max(bank, key=lambda a: a.balance).name)
