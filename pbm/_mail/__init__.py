"""Everything about mail: its format, its way in, its way out, and the transports that carry it."""
