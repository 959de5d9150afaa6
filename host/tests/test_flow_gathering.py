"""Cells that the placer threw far off come back, to places that can hold them."""

from curvebench.flows.routed.gather_hook import Gatherer, placed

GAP = 10
SITES = {f"X{x}Y{y}/SLICE_X0Y0": (x, y) for x in range(0, 120, 3) for y in range(20) if y != GAP}


def at(x, y, bel, *attributes):
    return placed(f"X{x}Y{y}/SLICE_X0Y0.{bel}", attributes)


def gathered(strays, wires):
    """Between two memories that cannot move."""
    cells = {"from": at(0, 9, "A6LUT", "X_LUT_AS_SRL"), "to": at(3, 11, "A6LUT", "X_LUT_AS_SRL")} | strays
    gatherer = Gatherer(cells, wires, SITES, SITES)
    before = max(gatherer.lengths().values())
    gatherer.run()
    after = gatherer.cells
    assert (after["from"], after["to"]) == (cells["from"], cells["to"])
    assert len({(cell.site, cell.bel) for cell in after.values()}) == len(cells)
    return after, max(gatherer.lengths().values()) / before


def test_a_stray_chain_of_luts_comes_back():
    strays = {name: at(111, y, "B6LUT") for y, name in enumerate("abc")}
    after, share = gathered(strays, [("from", "a"), ("a", "b"), ("b", "c"), ("c", "to")])
    assert all(SITES[after[name].site][0] < 15 for name in strays)
    assert share < 0.5


def test_a_carry_chain_moves_whole_and_not_across_a_gap():
    strays = {f"{bel}{i}": at(111, 5 - i, bel) for i in range(3) for bel in ("CARRY4", "C6LUT")}
    wires = [("CARRY40", "CARRY41"), ("CARRY41", "CARRY42"), ("CARRY42", "to")]
    wires += [wire for i in range(3) for wire in (("from", f"C6LUT{i}"), (f"C6LUT{i}", f"CARRY4{i}"))]
    after, _ = gathered(strays, wires)
    x, y = SITES[after["CARRY40"].site]
    assert x < 15
    assert {name: after[name] for name in strays} == {
        name: at(x, y - int(name[-1]), name[:-1]) for name in strays
    }


def test_a_flip_flop_takes_its_lut_along_to_a_slice_with_no_other_controls():
    strays = {"lut": at(111, 0, "D6LUT"), "flop": at(111, 0, "DFF")}
    others = {f"other{x}.{y}": at(x, y, "AFF") for x in (0, 3, 6) for y in (7, 8, 12, 13)}
    after, _ = gathered(strays | others, [("from", "lut"), ("lut", "flop"), ("flop", "to")])
    home = after["flop"].site
    assert SITES[home][0] < 15
    assert {name for name, cell in after.items() if cell.site == home} == set(strays)
