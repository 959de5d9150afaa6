"""Engine, cluster and multiplier names."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curvebench import rtl
from curvebench.errors import CurveBenchError
from curvebench.rtl import Design, EngineName, names
from support.bluespec import hide_bsc

QPIPE = EngineName("qpipe", 1, 256, divider=True)


@pytest.fixture(autouse=True)
def without_bsc(monkeypatch):
    hide_bsc(monkeypatch)


def test_catalogue_names_are_canonical():
    catalogue = rtl.catalogue()
    assert [rtl.engine(name).name for name in catalogue.engines] == list(catalogue.engines)
    assert [rtl.cluster(name).name for name in catalogue.clusters] == list(catalogue.clusters)
    assert {str(rtl.cluster(alias).engines[0]) for alias in catalogue.aliases} <= set(catalogue.engines)
    checked_in = catalogue.multipliers.keys() - {"rns16", "word"}
    assert {"word-x1-521", *(f"{multiplier}-x1-256" for multiplier in checked_in)} <= set(catalogue.engines)


def test_the_parts_of_a_name():
    assert rtl.engine(" QPipe-X1-256 ") == Design("qpipe-x1-256", (QPIPE,))
    assert rtl.engine("qpipe-x1-256-nodiv").engines == (replace(QPIPE, divider=False),)
    assert names.parse_engine("ssmm-csa-x16-160") == EngineName("ssmm-csa", 16, 160, divider=True)
    assert rtl.cluster("4 * QPIPE-x1-256") == Design("4*qpipe-x1-256", (QPIPE,) * 4)
    assert [str(name) for name in rtl.cluster("Mixed-256").engines] == [
        "ssmm-x4-256",
        "redundant3-x1-256",
        "qpipe-x1-256",
    ]


def test_a_lone_engine_is_a_cluster_of_one():
    assert rtl.cluster("1*qpipe-x1-256") == rtl.cluster("qpipe-x1-256") == rtl.engine("qpipe-x1-256")


def test_an_alias_names_an_engine(monkeypatch):
    extended = replace(rtl.catalogue(), aliases={"quick": "qpipe-x1-256"})
    monkeypatch.setattr(names, "catalogue", lambda: extended)
    assert rtl.engine("Quick") == rtl.engine("qpipe-x1-256")
    assert rtl.cluster("2*quick") == rtl.cluster("2*qpipe-x1-256")


def test_an_alias_names_a_cluster_of_like_engines(monkeypatch):
    extended = replace(rtl.catalogue(), aliases={"quick": "qpipe-x1-256", "busy": "5*quick"})
    monkeypatch.setattr(names, "catalogue", lambda: extended)
    assert rtl.cluster("Busy") == Design("5*qpipe-x1-256", (QPIPE,) * 5)
    with pytest.raises(CurveBenchError, match="'busy' names a cluster"):
        rtl.engine("busy")
    with pytest.raises(CurveBenchError, match="'busy' names a cluster"):
        rtl.cluster("2*busy")
    with pytest.raises(CurveBenchError, match="nearest in the catalogue: busy,"):
        rtl.cluster("busi")


def test_an_rns_engine_has_no_divider_and_no_bare_lane():
    assert names.parse_engine("rns-x1-256") == EngineName("rns", 1, 256, divider=False)
    assert rtl.engine("rns-x1-256-nodiv").name == "rns-x1-256"
    with pytest.raises(CurveBenchError, match="bench the engine"):
        rtl.bare_lane("rns", 256)


@pytest.mark.parametrize(
    ("resolve", "name", "code", "cause", "nearest"),
    [
        (rtl.engine, "qpipe", "unknown-engine", "<multiplier>-x<lanes>-<bits>", "qpipe-x1-256"),
        (rtl.engine, "qpip-x1-256", "unknown-engine", "no multiplier 'qpip'", "qpipe-x1-256"),
        (rtl.engine, "ssmm-x0-256", "unknown-engine", "0 lanes is outside", "ssmm-x1-256"),
        (rtl.engine, "lut8-x17-256", "unknown-engine", "17 lanes is outside", "lut8-x12-256"),
        (rtl.engine, "imm-x1-159", "unknown-engine", "159 bits is outside", "imm-x1-256"),
        (rtl.engine, "qpipe-x1-522", "unknown-engine", "522 bits is outside", "qpipe-x1-521"),
        (rtl.engine, "qpipe-x2-300", "needs-bsc", "(bsc) on PATH", "qpipe-x1-384"),
        (rtl.cluster, "mixd-256", "unknown-cluster", "<count>*<engine>", "mixed-256"),
        (rtl.cluster, "0*lut8-x3-256", "unknown-cluster", "0 engines is outside", "10*lut8-x3-256"),
        (rtl.cluster, "17*qpipe-x1-256", "unknown-cluster", "17 engines is outside", "2*qpipe-x1-256"),
        (rtl.cluster, "7*qpipe-x2-256", "needs-bsc", "(bsc) on PATH", "qpipe-x1-256"),
    ],
)
def test_an_error_names_the_cause_and_the_nearest(resolve, name, code, cause, nearest):
    with pytest.raises(CurveBenchError) as caught:
        resolve(name)
    assert caught.value.code == code
    assert cause in caught.value.message
    assert f"nearest in the catalogue: {nearest}," in caught.value.message


def test_a_cluster_is_not_an_engine():
    with pytest.raises(CurveBenchError, match="names a cluster"):
        rtl.engine("mixed-256")


@pytest.mark.parametrize(
    ("multiplier", "bits", "message"),
    [("booth", 256, "the multipliers are imm, "), ("ssmm", 600, "160 to 521"), ("ssmm", 192, "ssmm at 256")],
)
def test_a_bare_lane_that_cannot_be_had(multiplier, bits, message):
    with pytest.raises(CurveBenchError, match=message):
        rtl.lane_rtl(multiplier, bits)


@settings(derandomize=True, database=None, deadline=None)
@given(st.text() | st.from_regex(r"(\d+\*)?(qpipe|.*)-x\d+-\d+(-nodiv)?", fullmatch=True))
def test_any_text_is_a_name_or_one_line_of_error(text):
    try:
        design = names.parse_cluster(text)
    except CurveBenchError as error:
        assert "\n" not in error.message
    else:
        assert names.parse_cluster(design.name) == design


def test_a_multiplier_with_no_lane_in_the_catalogue_is_offered_others(monkeypatch):
    known = rtl.catalogue().multipliers
    extended = replace(rtl.catalogue(), multipliers={**known, "qpipe2": known["qpipe"]})
    monkeypatch.setattr(names, "catalogue", lambda: extended)
    with pytest.raises(CurveBenchError, match="nearest in the catalogue: qpipe at 256 bits, "):
        rtl.bare_lane("qpipe2", 256)
