"""Commands that come by mail. `answering.answer` is the way in."""
