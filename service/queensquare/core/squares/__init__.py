"""Magic squares: building, judging, transforming and completing them."""
