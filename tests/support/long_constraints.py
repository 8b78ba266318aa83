"""Constraints of about 490 characters, which every code meets and which are slow to test."""


def long_constraints(count, length):
    total = "+".join(f"p{term % length + 1:02}" for term in range(120))
    return [f"{total} != -{number + 1}" for number in range(count)]
