"""DejaVu Sans, regular and bold, cut down to ASCII and the four suit signs."""
