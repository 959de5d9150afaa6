"""Static timing analysis of a routed design, with Project X-Ray's delays. docs/timing.md is the method.

Where X-Ray has several figures for one path in a slice, which differ by its load there, the slowest counts.
Four kinds of wire in a slice have no multiplexer and no figure of their own: from a pin to a LUT, to the
carry input or to an F7 multiplexer's select, and from F7 to F8. Constants start no path, and the top
module's three pads are not timed.
"""
