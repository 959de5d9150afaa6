"""Flows that place and route, so that their clocks include the wires."""

LABEL = "routed"
