"""Step 2: a part's lines to rows. Each line is cut once, without regard to the others."""
