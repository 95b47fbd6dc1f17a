"""A game's SVG as the PNG that a letter carries.

`letter_pictures` looks in the `cache`, or else has `worker` draw the position. `png` gives that
drawing to the `sprite_renderer` if it can take it, and otherwise renders it whole. A pasted
picture gets its colours from `palette`, and its bytes from `png_file`.
"""
