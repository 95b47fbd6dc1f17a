"""Matches between people: turns, offers, queues, clocks, ratings, and the mails about them."""
