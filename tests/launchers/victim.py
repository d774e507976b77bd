"""A process that works on a store and suffers a fault: `python victim.py FAULTS JOB DB [ARGUMENT...]`."""

import ctypes
import json
import os
import sqlite3
import subprocess
import sys
import threading
import zlib
from pathlib import Path

import psutil

from hitherto import HithertoError, Memory
from hitherto.learn.maintenance.reindex import reindex
from hitherto.store import open_store, schema
from hitherto.store.sqlite import file as sqlite_file

LATER_FORMAT = """
CREATE TABLE later (id TEXT PRIMARY KEY, text TEXT);
INSERT INTO later SELECT id, text FROM nodes;
ALTER TABLE nodes ADD COLUMN size INTEGER;
UPDATE nodes SET size = length(text);
"""


class Flat:
    def __init__(self, dimensions=2):
        self.name, self.dimensions = f"flat-{dimensions}", dimensions

    def embed(self, texts):
        return [[1, *zlib.crc32(text.encode()).to_bytes(4)][: self.dimensions] for text in texts]


def start(job, db, *arguments, env=None, **faults) -> subprocess.Popen:
    command = [sys.executable, "-P", __file__, json.dumps(faults), job, str(db), *map(str, arguments)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, encoding="utf-8", env=os.environ | (env or {}), **pipes)


def finish(process: subprocess.Popen) -> subprocess.CompletedProcess:
    with process:
        try:
            out, err = process.communicate(timeout=600)
        finally:
            process.kill()
    return subprocess.CompletedProcess(process.args, process.returncode, out, err)


def run(*arguments, **faults) -> subprocess.CompletedProcess:
    return finish(start(*arguments, **faults))


def pack(memory, name, number):
    thing = f"{name} {number}"
    return memory.remember(f"Orla packed {thing}.", facts=[("Orla", "packed", thing)], learn=False, key=thing)


def _remember(db, name, count):
    """Print each write's id once it has returned."""
    with Memory(db, embedder=Flat()) as memory:
        for number in range(int(count)):
            print(pack(memory, name, number).id, flush=True)


def _remember_on_cue(db, name, count):
    print("ready", flush=True)
    sys.stdin.readline()
    _remember(db, name, count)


def _import(db, path):
    with Memory(db, embedder=Flat()) as memory:
        memory.import_(path)


def _forget(db, subject):
    with Memory(db, embedder=Flat()) as memory:
        print(memory.forget(subject).removed_entity, flush=True)


def _reindex(db):
    reindex(open_store(Path(db)), "default", Flat(3), print)


def _migrate(db):
    schema.MIGRATIONS += (LATER_FORMAT,)
    schema.FORMAT += 1
    open_store(Path(db)).close()


def _command(db, *arguments):
    from hitherto.cli import main

    sys.exit(main([*arguments, "--db", db]))


class _Fuse:
    """Counts SQLite's steps, between statements and within them, and kills this process after one of them.

    A clock would find a slow machine still starting up. The delay lets the kill fall inside a commit.
    """

    def __init__(self, step, delay):
        self.steps, self._last, self._delay, self._connect = 0, step, delay, sqlite3.connect
        sqlite3.connect = self._watched

    def _watched(self, *arguments, **options):
        connection = self._connect(*arguments, **options)
        connection.set_trace_callback(self._burn)
        connection.set_progress_handler(self._burn, 200)
        return connection

    def _burn(self, *_):
        self.steps += 1
        if self.steps == self._last and self._delay:
            threading.Timer(self._delay, psutil.Process().kill).start()
        elif self.steps == self._last:
            psutil.Process().kill()


def _obey_permissions():
    """Root writes to a read-only folder, until it gives up its capabilities."""
    if sys.platform == "linux" and os.geteuid() == 0:
        version_3, none = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
        assert ctypes.CDLL(None).capset(version_3, none) == 0


def _main(faults, job, *arguments):
    sqlite_file.PATIENCE = faults.get("patience", 600)
    if faults.get("unprivileged"):
        _obey_permissions()
    if room := faults.get("largest_file"):
        import resource

        sys.dont_write_bytecode = True
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    fuse = _Fuse(*faults["kill"]) if "kill" in faults else None
    try:
        globals()[f"_{job}"](*arguments)
    except HithertoError as error:
        sys.exit(str(error))
    if fuse:
        print(fuse.steps, file=sys.stderr)


if __name__ == "__main__":
    _main(json.loads(sys.argv[1]), *sys.argv[2:])
