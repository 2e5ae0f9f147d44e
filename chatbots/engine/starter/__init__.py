"""The shipped starter weights. MODEL_CARD.md describes them."""
