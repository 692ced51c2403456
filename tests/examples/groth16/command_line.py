#!/usr/bin/env python3
"""Runs the prover, whose path is the argument, on damaged files and with awkward outputs. check.sh makes the files."""
import json
import os
import pty
import resource
import select
import signal
import struct
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

PROVER = sys.argv[1]
GOOD = ["bn128.zkey", "bn128.wtns"]
OUTPUTS = ["out/proof.json", "out/public.json"]
OUT_OF_RANGE = "a number is out of range, or the encoding is not the canonical one"
Sections = dict[int, bytes]


def u32(value: int) -> bytes:
    return struct.pack("<I", value)


def split(path: str) -> Sections:
    data, sections = Path(path).read_bytes()[12:], {}
    while data:
        number, size = struct.unpack_from("<IQ", data)
        sections[number], data = data[12 : 12 + size], data[12 + size :]
    return sections


def join(kind: str, sections: Sections) -> bytes:
    body = b"".join(struct.pack("<IQ", number, len(data)) + data for number, data in sections.items())
    return kind.encode() + u32(1) + u32(len(sections)) + body


def patched(sections: Sections, number: int, at: int, new: bytes) -> Sections:
    return sections | {number: sections[number][:at] + new + sections[number][at + len(new) :]}


def run(*arguments: str, setup: Callable[[], None] | None = None) -> tuple[int, str]:
    done = subprocess.run([PROVER, *arguments], capture_output=True, text=True, preexec_fn=setup)
    return done.returncode, (done.stdout + done.stderr).rstrip()


def outputs() -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in Path("out").iterdir()}


def refuse(cause: str, *arguments: str, setup: Callable[[], None] | None = None) -> None:
    before = outputs()
    status, message = run(*arguments, setup=setup)
    assert status == 1 and message.startswith(cause), f"wanted '{cause}', found status {status}, '{message}'"
    assert outputs() == before, f"the outputs changed after '{cause}'"


def refuse_key(cause: str, key: Sections | bytes, *options: str, witness: str = GOOD[1]) -> None:
    Path("bad.zkey").write_bytes(key if isinstance(key, bytes) else join("zkey", key))
    refuse(f"bad.zkey: {cause}", *options, "bad.zkey", witness, *OUTPUTS)


def refuse_witness(cause: str, witness: Sections | bytes) -> None:
    Path("bad.wtns").write_bytes(witness if isinstance(witness, bytes) else join("wtns", witness))
    refuse(f"bad.wtns: {cause}", GOOD[0], "bad.wtns", *OUTPUTS)


def check_container() -> None:
    key, whole = split(GOOD[0]), Path(GOOD[0]).read_bytes()
    refuse_key("the file is empty", b"")
    for length in [*range(1, 45), *range(45, len(whole), 397), len(whole) - 1]:
        refuse_key("the file is cut short", whole[:length])
    refuse_key(f"the last section ends at byte {len(whole)} of {len(whole) + 1}", whole + b"\n")
    refuse_key("version 3 of the format is not known", whole[:4] + u32(3) + whole[8:])
    refuse_key("the file is cut short", whole[:8] + u32(2**32 - 1) + whole[12:])
    refuse_key("the file is cut short: section 1 has", whole[:16] + b"\xff" * 8 + whole[24:])
    refuse_key("section 1 comes twice", whole[:8] + u32(11) + whole[12:] + whole[12:28])
    for number in range(1, 10):
        size = len(key[number])
        refuse_key(f"section {number} is missing", {n: data for n, data in key.items() if n != number})
        for data in key[number][:-1], key[number] + bytes(64):
            refuse_key(f"section {number} has {len(data)} bytes, and should have {size}", key | {number: data})
    refuse("bn128.wtns: this is a .wtns file, and not a .zkey file", *reversed(GOOD), *OUTPUTS)
    refuse("input.json: this is not a .wtns file", GOOD[0], "input.json", *OUTPUTS)
    refuse("absent: No such file or directory", "absent", GOOD[1], *OUTPUTS)
    refuse("out: this is not a regular file", "out", GOOD[1], *OUTPUTS)


def check_key() -> None:
    key = split(GOOD[0])
    order, signals, public_signals, rows, alpha, delta = 40, 72, 76, 80, 84, 468
    refuse("plonk.zkey: the key is for PLONK, not Groth16", "plonk.zkey", GOOD[1], *OUTPUTS)
    refuse_key("the key is for fflonk, not Groth16", key | {1: u32(10)})
    refuse_key("the key is for an unknown protocol, number 7", key | {1: u32(7)})
    for at in 4, order:
        refuse_key("the key's curve is neither BN254 nor BLS12-381", patched(key, 2, at, b"\3"))
    refuse_key("section 2 is too short for what it holds", patched(key, 2, 0, u32(2**32 - 1)))
    refuse_key(f"section 5 has 1792 bytes, and should have {64 * (2**32 - 1)}", patched(key, 2, signals, u32(2**32 - 1)))
    refuse_key(f"section 9 has 2048 bytes, and should have {64 * 2**31}", patched(key, 2, rows, u32(2**31)))
    refuse_key("the key has 28 signals, too few for the constant and 28", patched(key, 2, public_signals, u32(28)))
    for count in 0, 24:
        refuse_key(f"the key has {count} rows, which is not a power of two", patched(key, 2, rows, u32(count)))
    refuse_key("alpha in G1: the point is not on the curve", patched(key, 2, alpha, bytes(32)))
    refuse_key("delta in G1 is the identity", patched(key, 2, delta, bytes(64)))
    refuse_key("delta in G2 is the identity", patched(key, 2, delta + 64, bytes(128)))

    refuse_key("section 4 has", patched(key, 4, 0, u32(2**32 - 1)))
    for at, name, index in (48, "matrix", 2), (52, "row", 32), (56, "signal", 28):
        refuse_key(f"matrix entry 1: there is no {name} {index}", patched(key, 4, at, u32(index)))
    refuse_key(f"matrix entry 1: {OUT_OF_RANGE}", patched(key, 4, 60, b"\xff" * 32))

    for number, name, size in (5, "A", 64), (6, "B in G1", 64), (7, "B in G2", 128), (8, "C", 64), (9, "H", 64):
        for option in "--vartime", "--skip-subgroup-check":
            refuse_key(f"point 9 of {name}: the point is not on the curve", patched(key, number, 9 * size, bytes(8)), option)
    refuse_key(f"point 0 of H: {OUT_OF_RANGE}", patched(key, 9, 0, b"\xff" * 32))

    # The points are read 8192 at a time.
    long_key = patched(key, 2, rows, u32(16384)) | {9: bytes(64 * 16383) + b"\1" * 64}
    refuse_key("point 16383 of H: the point is not on the curve", long_key)


def check_subgroups() -> None:
    key, witness = split("bls12381.zkey"), "bls12381.wtns"
    p = int.from_bytes(key[2][4:52], "little")

    def limbs(*parts: int) -> bytes:
        return b"".join((part * 2**384 % p).to_bytes(48, "little") for part in parts)

    def root(x: int) -> int:
        return pow(x, (p + 1) // 4, p)

    # On the twist y² = x³ + 4 + 4i, x = 2 has y = c + (2/c)·i, where c² = 6 ± √40.
    c = next(root(square) for square in (6 + root(40), 6 - root(40)) if (root(square) ** 2 - square) % p == 0)
    of_order_three, on_twist = limbs(0, 2), limbs(2, 0, c, 2 * pow(c, -1, p))
    for number, name, point in (5, "A", of_order_three), (7, "B in G2", on_twist):
        bad = patched(key, number, 4 * len(point), point)
        refuse_key(f"point 4 of {name}: the point is not in the prime-order subgroup", bad, witness=witness)
        assert run("--skip-subgroup-check", "bad.zkey", witness, *OUTPUTS) == (0, "")


def check_witness() -> None:
    witness = split(GOOD[1])
    refuse_witness("the file is cut short: section 2 has 895 of its 896 bytes", Path(GOOD[1]).read_bytes()[:-1])
    refuse_witness("the witness is not over the key's field: compile the circuit with --prime bn128", split("bls12381.wtns"))
    refuse_witness("the witness has 6 signals, and the key's circuit has 28", split("hidden.wtns"))
    refuse_witness(f"section 2 has 896 bytes, and should have {32 * (2**32 - 1)}", patched(witness, 1, 36, u32(2**32 - 1)))
    refuse_witness("signal 27 is not below the order", patched(witness, 2, 27 * 32, witness[1][4:36]))
    refuse_witness("signal 0 must be the constant 1", patched(witness, 2, 0, b"\2"))


def check_arguments() -> None:
    refuse("usage: groth16_prove", *GOOD, OUTPUTS[0])
    refuse("usage: groth16_prove", *GOOD, OUTPUTS[0], "")
    refuse("--fast: there is no such option", "--fast", *GOOD, *OUTPUTS)
    for count in "", "0", "-1", "2x":
        refuse("--threads: a count of 1 or more must follow", *GOOD, *OUTPUTS, "--threads", *count.split())
    status, message = run("--help")
    assert status == 0 and "--vartime" in message


def check_outputs() -> None:
    def limit_file_size() -> None:
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))

    os.symlink(GOOD[0], "soft")
    os.link(GOOD[1], "hard")
    os.mkfifo("pipe")
    refuse("soft: writing this would overwrite the key", *GOOD, "soft", OUTPUTS[1])
    refuse("hard: writing this would overwrite the witness", *GOOD, OUTPUTS[0], "hard")
    refuse("out/../out/new: writing this would overwrite the proof", *GOOD, "out/new", "out/../out/new")
    refuse("absent/public.json: No such file or directory", *GOOD, OUTPUTS[0], "absent/public.json")
    for path in "out", "pipe":
        refuse(f"{path}: this is not a regular file", *GOOD, OUTPUTS[0], path)
    refuse("out/proof.json: File too large", *GOOD, *OUTPUTS, setup=limit_file_size)

    # A link stays a link, and its file keeps its permissions. The key's sections may come in any order.
    os.symlink(OUTPUTS[0], "link")
    os.chmod(OUTPUTS[0], 0o600)
    Path("reversed.zkey").write_bytes(join("zkey", dict(reversed(split(GOOD[0]).items()))))
    before = outputs()
    assert run("reversed.zkey", GOOD[1], "link", OUTPUTS[1]) == (0, "")
    assert Path("link").is_symlink() and os.stat(OUTPUTS[0]).st_mode & 0o777 == 0o600
    assert outputs().keys() == before.keys() and outputs()["proof.json"] != before["proof.json"]
    assert json.loads(outputs()["public.json"])[1:] == ["11"]


def check_terminal() -> None:
    ours, theirs = pty.openpty()
    with subprocess.Popen([PROVER, *GOOD, *OUTPUTS], stderr=theirs) as prover:
        shown = b""
        while not shown.endswith(b"\r" + b" " * 40 + b"\r"):
            assert select.select([ours], [], [], 60)[0], f"the line was not cleared: {shown!r}"
            shown += os.read(ours, 4096)
    assert prover.returncode == 0 and b"100% Reading H" in shown and b"100% Summing B in G2" in shown, shown


os.mkdir("out")
assert run(*GOOD, *OUTPUTS) == (0, "")
for check in check_container, check_key, check_subgroups, check_witness, check_arguments, check_outputs, check_terminal:
    check()
