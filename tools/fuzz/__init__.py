"""Tests postc against CPython on generated programs and inputs. See docs/testing.md."""
