"""Published vectors through `curvebench run`: a sample always, and all of them under `full`."""

import pytest

from curvebench import curves, inputs
from curvebench.errors import CurveBenchError
from curvebench.jobs import rows as operations
from support import vectors
from support.command import ENGINE, curvebench, run

WIDE_ENGINE = "qpipe-x1-521"
DESIGNS = ["ssmm-x4-256", "redundant1-x1-256", "redundant3-x1-256", "qpipe-x1-256", "mixed-256"]
RNS_SAMPLES = [("rns-x1-256", 24), ("rns-classic-x1-256", 6), ("rns-x1-521", 3)]
SHARED_OPS = {
    "cdh": "ecdh",
    "keypair": "mul",
    "edges": "mul",
    "pkv": "validate",
    "rfc6979": "sign",
    "sigver": "verify",
}
NIST_OPS = {
    "ECDSA/FIPS_186-3/KeyPair.rsp": "mul",
    "ECDSA/FIPS_186-3/PKV.rsp": "validate",
    "ECDSA/FIPS_186-3/SigVer.rsp": "verify",
    "ECDSA/FIPS_186-2/SigVer.rsp": "verify",
    "ECDSA/SECP256K1/SigGen.txt": "verify",
    "ECDH/KASValidityTest_ECCStaticUnified_NOKC_ZZOnly_init.fax": "ecdh",
}


def full(*values):
    return pytest.param(*values, marks=pytest.mark.full)


def width(row):
    """The bits of the row's curve; None for NIST's binary curves."""
    try:
        return curves.named(row["curve"]).p.bit_length()
    except CurveBenchError:
        return None


def sample(rows, design, count):
    """The rows that belong on this design: all of them, or `count` spread over the file."""
    rows = [row for row in rows if width(row) and (width(row) > 256) == design.endswith("-521")]
    return rows[:: max(1, len(rows) // count)][:count] if count else rows


def check_shared(name, design, count):
    rows, op = sample(vectors.shared(name)["vectors"], design, count), SHARED_OPS[name]
    fields = [field for field in operations.named(op).declared.prints if field in rows[0]]
    if op == "sign":  # The vectors give the nonce, which the product must derive for itself.
        rows = [{name: value for name, value in row.items() if name != "k"} for row in rows]
    ran = run(op, rows, on=design)
    assert ran.status == 0, ran.out + ran.err
    assert [[row[field] for field in fields] for row in ran.rows] == [
        [row[field] for field in fields] for row in rows
    ]


@pytest.mark.parametrize("name", SHARED_OPS)
@pytest.mark.parametrize(
    ("design", "count"),
    [(ENGINE, 6), full(ENGINE, None), full(WIDE_ENGINE, None), *(full(*each) for each in RNS_SAMPLES)],
)
def test_shared_vectors(name, design, count):
    check_shared(name, design, count)


@pytest.mark.parametrize("name", ["cdh", "keypair"])
@pytest.mark.parametrize(
    ("design", "count"),
    [("mixed-256", 3), *(full(each, None) for each in DESIGNS if each != ENGINE)],
)
def test_key_agreement_and_key_pairs_on_other_designs(name, design, count):
    check_shared(name, design, count)


@pytest.mark.parametrize(
    ("design", "count"),
    [(ENGINE, 6), full(ENGINE, None), full(WIDE_ENGINE, None), *(full(*each) for each in RNS_SAMPLES)],
)
def test_key_pairs_by_the_fixed_base_tables(design, count):
    rows = sample(vectors.shared("keypair")["vectors"], design, count)
    ran = run("keygen", [{"curve": row["curve"], "d": row["k"]} for row in rows], on=design)
    assert ran.answers == [(int(row["x"], 16), int(row["y"], 16)) for row in rows]


def test_without_the_shared_folder_a_test_is_skipped_and_says_so(monkeypatch, tmp_path):
    monkeypatch.setattr(vectors, "SHARED", tmp_path / "shared")
    with pytest.raises(pytest.skip.Exception, match="NOT checked"):
        vectors.shared("cdh")
    vectors.SHARED.mkdir()
    with pytest.raises(AssertionError, match="lacks vectors/cdh"):
        vectors.shared("cdh")


def nist_answer(op, fields):
    """What NIST's record says the operation must give."""
    if op == "mul":
        return int(fields["qx"], 16), int(fields["qy"], 16)
    if op == "ecdh":
        if fields["result"].startswith("P"):
            return int(fields["z"], 16)
        reduced = (
            max(int(fields[name], 16) for name in ("qscavsx", "qscavsy")) < curves.named(fields["curve"]).p
        )
        return "off-curve" if reduced else "out-of-range"
    return fields.get("result", "P").startswith("P")


@pytest.mark.parametrize("name", NIST_OPS)
@pytest.mark.parametrize(
    ("design", "count"),
    [
        (ENGINE, 5),
        full(ENGINE, None),
        ("rns-x1-256", 1),
        full(WIDE_ENGINE, 16),
        *(full(*each) for each in RNS_SAMPLES),
    ],
)
def test_nist_vectors(name, design, count):
    op = NIST_OPS[name]
    rows = [dict(row.fields) for row in inputs.read_rows(vectors.NIST / name, operations.named(op).columns)]
    if op == "ecdh":  # The other failures are in values that ECDH does not read.
        rows = [
            row for row in rows if row["result"].startswith("P") or "CAVS's Static public" in row["result"]
        ]
    rows = sample(rows, design, count)
    if not rows and "SECP256K1" in name:
        pytest.skip("the file has no wide curve")
    assert rows
    ran = run(op, rows, on=design)
    assert ran.answers == [nist_answer(op, row) for row in rows], ran.err


def test_a_nist_file_is_read_as_it_comes():
    path = vectors.NIST / "ECDSA/FIPS_186-3/PKV.rsp"
    published = [
        line.startswith("Result = P") for line in path.read_text().splitlines() if line.startswith("Result")
    ]
    ran = curvebench("run", path, "--engine", ENGINE, "--op", "validate", "--json")
    assert ran.answers == published[:36] + ["too-wide"] * 24 + ["unknown-curve"] * 120
    assert ran.status == 1


def test_lis_examples():
    examples, p = vectors.shared("li-examples"), curves.named("secp256k1").p

    def affine(point, coordinates="affine"):
        x, y, z = (int(point.get(axis, "1"), 16) for axis in "xyz")
        x_power, y_power = (2, 3) if coordinates == "jacobian" else (1, 1)
        return x * pow(z, -x_power, p) % p, y * pow(z, -y_power, p) % p

    def answers(op, rows):
        return run(op, rows, "--curve", "secp256k1").answers

    sums = [
        [affine(example.get(name, example["P"]), example["coordinates"]) for name in "PQR"]
        for example in examples["point_examples"]
    ]
    rows = [{"px": px, "py": py, "qx": qx, "qy": qy} for (px, py), (qx, qy), _ in sums]
    assert answers("add", rows) == [total for _, _, total in sums]

    # Li divides b by a; field-div divides a by b.
    quotients = [examples["inversion"], *examples["not_from_the_paper"]]
    rows = [{"a": example["b"], "b": example["a"]} for example in quotients]
    assert answers("field-div", rows) == [int(example["c"], 16) for example in quotients]

    ecdh = examples["ecdh"]
    rows = [{"k": ecdh[k]} for k in ("da", "db")]
    rows += [{"k": ecdh[k], "px": ecdh[q]["x"], "py": ecdh[q]["y"]} for k, q in (("da", "Qb"), ("db", "Qa"))]
    assert answers("mul", rows) == [affine(ecdh[name]) for name in ("Qa", "Qb", "shared", "shared")]
