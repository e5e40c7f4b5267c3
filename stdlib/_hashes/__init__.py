"""The parts of hashlib and hmac."""
