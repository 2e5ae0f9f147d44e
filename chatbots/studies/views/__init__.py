"""The pages of researchers, and those of raters."""
