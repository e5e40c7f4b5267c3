"""A library for the C program in this folder, and the Rust program in ../embed-rust."""


def payment(amount: float, yearly_rate: float, months: int) -> float:
    if months <= 0:
        raise ValueError("a loan takes at least one month")
    rate = yearly_rate / 12
    if rate == 0:
        return amount / months
    discount: float = (1 + rate) ** -float(months)
    return amount * rate / (1 - discount)


def offer(name: str, amount: float, yearly_rate: float, months: int) -> str:
    return f"{name} pays {payment(amount, yearly_rate, months):,.2f} a month"
