"""What each letter showed or asked, so that a reply is read as the answer to that letter."""
