"""A mail's way in: intake, login, rate limits and parked mail."""
