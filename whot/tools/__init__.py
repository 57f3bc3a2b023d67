"""Commands that tune the house players and measure them and the review. No game uses them."""
