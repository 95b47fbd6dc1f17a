"""The house as a coach: hints in games against it, and reviews of finished games."""
