"""Measurements of engines, clusters, bare multipliers and hosts."""
