"""The OpenSSL provider, built under a sanitizer, on a simulated cluster."""

import functools
import os
import subprocess

from curvebench import curves, provider, rtl
from curvebench.hostbench import threads
from curvebench.programs import ProgramChoice
from support.cluster import model
from support.command import ENGINE
from support.provider_vectors import CURVES

_STRICT = ("-pedantic", "-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-Werror", "-O0", "-g")
_FLAGS = {
    "plain": (),
    "address": ("-fsanitize=address,undefined", "-fno-sanitize-recover=all"),
    "thread": ("-fsanitize=thread",),
}
STOCK = os.environ | {"OPENSSL_CONF": os.devnull}


@functools.cache
def built(sanitizer, names=CURVES):
    descriptions = rtl.design_rtl(rtl.cluster(ENGINE)).descriptions
    offers = provider.offers(descriptions, map(curves.named, names), ProgramChoice(protect=True))
    return threads.build(offers, (*_STRICT, *_FLAGS[sanitizer]))


def ours(programs, calls, count=1, link=None):
    """The group, and OpenSSL's errors. A sanitizer's finding fails the run."""
    environment = programs.environment(link or [model(ENGINE)])
    (group,), errors = threads.run(programs.threads, environment, [(count, calls)])
    return group, errors


def stock(programs, calls):
    (group,), _ = threads.run(programs.threads, STOCK, [(1, calls)])
    assert group.counters is None
    return group.answers


def command(environment, *words, status=0, folder=None):
    ran = subprocess.run(words, env=environment, cwd=folder, capture_output=True, text=True, timeout=300)
    assert ran.returncode == status, ran.stderr
    return ran.stdout + ran.stderr
