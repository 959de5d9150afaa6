"""The reference results in results/: what is measured, whether it is current, and what it shows."""
