"""CurveBench: elliptic-curve engines in Bluespec, and the bench that compares them."""
