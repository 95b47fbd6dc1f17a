"""What a viewer may see, as data, and the renderers that put it into words and pictures."""
