"""Commands that fit the ratings and measure the ladder. No page uses them."""
