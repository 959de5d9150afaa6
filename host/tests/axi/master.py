"""cocotb's tests of the wrapper and a real engine, under cocotbext-axi's master. See test_axi_wrapper.py.

Every address, bit and permission comes from the SystemRDL.
"""

import logging
import os
import random

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, RisingEdge, Timer, gather
from cocotbext.axi import AxiLiteBus, AxiLiteMaster, AxiResp
from systemrdl import RDLCompiler

from curvebench import curves, paths, programs
from curvebench.compiler import EngineInfo
from curvebench.device.dispatch import Dispatcher
from curvebench.device.outcome import read as read_outcome
from curvebench.device.protocol import Error, Kind, Request, Response

_compiler = RDLCompiler()
_compiler.compile_file(str(paths.BSV / "bus" / "registers.rdl"))
REGISTERS = {register.inst_name: register for register in _compiler.elaborate().top.registers()}
ENGINE = EngineInfo.parse(os.environ["DESCRIPTION"])
P = curves.named("P-256").p
PERIOD = 2
DEPTH = 32
OPEN = {"request_ready", "request_empty"}
timed = cocotb.test(timeout_time=40_000 * PERIOD, timeout_unit="step")


def bits(register, *names):
    return sum(1 << REGISTERS[register].get_child_by_name(name).low for name in names)


def value(field, word):
    return word >> field.low & (1 << field.width) - 1


def stalls(rng):
    while True:
        yield from [False] * rng.randrange(1, 8)
        yield from [True] * rng.randrange(12 if rng.random() < 0.1 else 3)


def assert_wiped(dut):
    for queue in ("requests", "responses", "port_writeData", "port_readAnswers"):
        assert getattr(dut.wrapper, f"{queue}_held").value == 0
    for ring in (dut.wrapper.written_cells, dut.wrapper.unread_cells):
        assert [int(ring.cells[at].value) for at in range(DEPTH)] == [0] * DEPTH


class Host:
    def __init__(self, dut):
        self.dut = dut
        bus = AxiLiteBus.from_prefix(dut, "s_axi")
        self.master = AxiLiteMaster(bus, dut.CLK, dut.RST_N, reset_active_level=False)
        writing, reading = self.master.write_if, self.master.read_if
        writing.log.setLevel(logging.ERROR)
        self.channels = [
            *(writing.aw_channel, writing.w_channel, writing.b_channel),
            *(reading.ar_channel, reading.r_channel),
        ]

    @classmethod
    async def start(cls, dut):
        dut.RST_N.value = 0
        Clock(dut.CLK, PERIOD, "step", impl="gpi").start(start_high=False)
        await ClockCycles(dut.CLK, 2)
        host = cls(dut)
        await host.hard_reset()
        return host

    def stall(self, on=True):
        """The generators run in every cycle, so long waits are quicker without them."""
        for channel in self.channels:
            channel.set_pause_generator(stalls(random.Random(random.random())) if on else None)
            channel.pause = False

    async def hard_reset(self):
        await RisingEdge(self.dut.CLK)
        self.dut.RST_N.value = 0
        await RisingEdge(self.dut.CLK)
        self.dut.RST_N.value = 1
        await self.wiped()

    async def soft_reset(self):
        await self.write("CONTROL", bits("CONTROL", "reset"))
        await self.wiped()

    async def wiped(self):
        self.stall(False)
        while "idle" not in await self.status():
            await Timer(200 * PERIOD, "step")
        self.stall()

    async def try_read(self, at):
        answer = await self.master.read(REGISTERS[at].absolute_address if at in REGISTERS else at, 4)
        return answer.resp, int.from_bytes(answer.data, "little")

    async def try_write(self, at, word, size=4):
        address = REGISTERS[at].absolute_address if at in REGISTERS else at
        return (await self.master.write(address, word.to_bytes(4, "little")[:size])).resp

    async def read(self, name):
        answer, word = await self.try_read(name)
        assert answer == AxiResp.OKAY
        return word

    async def write(self, name, word):
        assert await self.try_write(name, word) == AxiResp.OKAY

    async def status(self):
        word = await self.read("STATUS")
        fields = {field.inst_name: value(field, word) for field in REGISTERS["STATUS"].fields()}
        self.room, self.words = fields.pop("request_room"), fields.pop("response_words")
        names = {name for name, held in fields.items() if held}
        counts = self.room * bits("STATUS", "request_room") + self.words * bits("STATUS", "response_words")
        assert word == bits("STATUS", *names) + counts
        assert ("request_ready" in names, "response_ready" in names) == (self.room > 0, self.words > 0)
        return names

    async def until(self, name):
        while name not in await self.status():
            pass

    async def irq(self):
        await ClockCycles(self.dut.CLK, 3)
        return bool(self.dut.irq.value)

    async def send(self, request):
        words = list(request.words(tag=5))
        while words:
            await self.status()
            passing, words = words[: self.room], words[self.room :]
            for word in passing:
                await self.write("REQUEST", word)

    async def receive(self):
        words = []
        while len(words) < 2 + (Response.length(words[0]) if words else 0):
            await self.until("response_ready")
            words.append(await self.read("RESPONSE"))
        response = Response.parse(words[0], 5, words[2:-1])
        assert response.words() == words
        return response

    async def ask(self, request):
        await self.send(request)
        return await self.receive()

    async def load(self):
        """Returns a job for the loaded program, and what judges its response."""
        a, b = random.randrange(P), random.randrange(P)
        (*loads, (request, job)), _ = Dispatcher([ENGINE]).plan([programs.field("mul", P, a, b)])
        for load, _ in loads:
            assert (await self.ask(load)).error == Error.OK
        return request, lambda response: read_outcome(job, response).values == (a * b % P,)


@timed
async def the_registers_are_those_of_the_map(dut):
    host = await Host.start(dut)
    assert await host.status() == {*OPEN, "idle"}
    for name, register in REGISTERS.items():
        if name not in ("STATUS", "RESPONSE"):
            at_reset = sum((field.get_property("reset") or 0) << field.low for field in register.fields())
            expected = (AxiResp.OKAY, at_reset) if register.has_sw_readable else (AxiResp.SLVERR, 0)
            assert await host.try_read(name) == expected, name
    for name, register in REGISTERS.items():
        expected = AxiResp.OKAY if register.has_sw_writable else AxiResp.SLVERR
        assert await host.try_write(name, 0) == expected, name
    await host.write("IRQ_ENABLE", 0xFFFFFFFF)
    writable = [field.inst_name for field in REGISTERS["IRQ_ENABLE"].fields()]
    assert await host.read("IRQ_ENABLE") == bits("IRQ_ENABLE", *writable)

    # Each listed address with one more bit set, where that is not listed too.
    listed = {register.absolute_address for register in REGISTERS.values()}
    for at in sorted({at | 1 << bit for at in listed for bit in range(2, 12)} - listed):
        assert await gather(host.try_read(at), host.try_write(at, 1)) == ((AxiResp.SLVERR, 0), AxiResp.SLVERR)
    for size in (1, 2, 3):
        assert await host.try_write("IRQ_ENABLE", 0, size) == AxiResp.SLVERR
        assert await host.try_write("CONTROL", 1, size) == AxiResp.SLVERR
    await host.write("CONTROL", 0xFFFFFFFF ^ bits("CONTROL", "reset"))
    assert await host.read("IRQ_ENABLE") == bits("IRQ_ENABLE", *writable)
    await host.until("request_empty")
    assert await host.status() == {*OPEN, "refused"}

    host.stall(False)
    await host.write("CONTROL", bits("CONTROL", "reset"))
    assert await host.status() == {"resetting"}
    assert await host.read("IRQ_ENABLE") == bits("IRQ_ENABLE", *writable)


@timed
async def each_interrupt_follows_its_status(dut):
    host = await Host.start(dut)

    async def raised():
        found = set()
        for field in REGISTERS["IRQ_ENABLE"].fields():
            assert bits("IRQ_ENABLE", field.inst_name) == bits("STATUS", field.inst_name)
            await host.write("IRQ_ENABLE", 1 << field.low)
            found |= {field.inst_name} if await host.irq() else set()
        await host.write("IRQ_ENABLE", 0)
        assert not await host.irq()
        return found

    assert await raised() == OPEN
    host.stall(False)
    await host.send(Request(Kind.HELLO))
    await host.until("response_ready")
    assert "response_settled" not in await host.status()
    await host.until("response_settled")
    assert host.words == 5
    host.stall()
    assert await raised() == {*OPEN, "response_ready", "response_settled"}
    assert (await host.receive()).payload == [ENGINE.protocol, 1]
    assert await host.try_read("RESPONSE") == (AxiResp.SLVERR, 0)
    assert await raised() == {*OPEN, "refused"}

    # With no response taken, the cluster backs up. The bus goes on answering.
    flood = await gather(*(host.try_write("REQUEST", word) for word in Request(Kind.HELLO).words(1) * 40))
    assert (flood[0], flood[-1]) == (AxiResp.OKAY, AxiResp.SLVERR)
    assert await raised() == {"response_ready", "response_settled", "refused"}
    await host.status()
    assert (host.room, host.words) == (0, DEPTH)
    taken = await gather(*(host.read("RESPONSE") for _ in range(DEPTH)))
    assert list(taken[5:]) == list(taken[:-5]) and Response.length(taken[0]) == 3
    await host.soft_reset()
    assert await raised() == OPEN
    assert (host.room, host.words) == (DEPTH, 0)
    assert_wiped(dut)

    # An early refusal does not hold up the rest of its request.
    assert (await host.ask(Request(Kind.JOB, (9,), [0] * 12))).error == Error.UNKNOWN_ENGINE


@timed
async def a_job_survives_stalls_and_other_traffic_and_leaves_no_word_behind(dut):
    host = await Host.start(dut)
    request, right = await host.load()

    async def chatter():
        for word in range(60):
            await host.write("IRQ_ENABLE", word % 8)
            assert await host.read("IRQ_ENABLE") == word % 8

    _, response, _ = await gather(host.send(request), host.receive(), chatter())
    assert right(response)
    await ClockCycles(dut.CLK, 3)
    assert_wiped(dut)


@timed
@cocotb.parametrize(reset=["soft", "hard"])
async def a_reset_in_mid_job_leaves_a_clean_core(dut, reset):
    host = await Host.start(dut)
    request, _ = await host.load()
    await host.send(request)
    await host.until("busy")
    await ClockCycles(dut.CLK, random.randrange(100))
    assert "busy" in await host.status()
    if reset == "hard":  # In the middle of two accesses, too.
        host.master.init_write(REGISTERS["REQUEST"].absolute_address, bytes(4))
        host.master.init_read(REGISTERS["RESPONSE"].absolute_address, 4)
        await ClockCycles(dut.CLK, 2)
    await getattr(host, f"{reset}_reset")()

    assert await host.status() == {*OPEN, "idle"}
    assert (await host.ask(request)).error == Error.NOT_LOADED
    await host.wiped()
    request, right = await host.load()
    assert right(await host.ask(request))
