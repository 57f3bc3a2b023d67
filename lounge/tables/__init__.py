"""Tables, and the live games played at them."""
