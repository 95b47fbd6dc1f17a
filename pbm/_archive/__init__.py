"""The archive: records in and out, and games told move by move, for a terminal or the web."""
