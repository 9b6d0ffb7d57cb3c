"""Makes up photographs of dice, and knows what each one shows."""
