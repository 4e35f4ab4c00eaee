"""Who decides (Python bots, programs and pipes), and the loop that asks them."""
