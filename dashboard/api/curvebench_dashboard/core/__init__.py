"""What the routes share: their state, the guards in front of them, and the work behind them."""
