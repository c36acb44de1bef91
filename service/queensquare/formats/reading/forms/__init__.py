"""Each form of body as lines of cells. None of them decides where a square is."""
