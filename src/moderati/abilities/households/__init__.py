"""The rules of Knight Households."""
