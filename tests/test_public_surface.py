"""What has been public stays as it is. `public_surface.txt` holds one promise on each line."""

import dataclasses
import inspect
from pathlib import Path

import anyio
from typer.main import get_command

import hitherto
import hitherto.agents
from hitherto.cli.app import app
from hitherto.server.http.app import create_app
from hitherto.server.http.settings import Settings
from hitherto.server.mcp.protocol import Server
from hitherto.store import open_store

PINNED = Path(__file__).with_name("public_surface.txt")
ADAPTERS = ["MemoryCapability", "MemoryHooks", "MemoryMiddleware"]
PARTS = ["short_term", "long_term", "reasoning"]


def is_ours(value) -> bool:
    return (getattr(value, "__module__", None) or "").startswith("hitherto")


def call(name, function):
    """A line for each parameter, so that a new one changes no line but that of the required ones."""
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    required = [
        each.name
        for each in parameters
        if each.default is each.empty and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]
    yield f"{'async ' * inspect.iscoroutinefunction(function)}{name}({', '.join(required)})"
    for place, each in enumerate(parameters):
        by_place = f" at {place}" if each.kind < each.VAR_POSITIONAL else ""
        yield f"{name} takes {each.replace(annotation=each.empty)}{by_place}"


def members(name, cls):
    for member in dir(cls):
        owner = next(each for each in cls.__mro__ if member in vars(each))
        if is_ours(owner) and (not member.startswith("_") or member.endswith(("enter__", "exit__"))):
            value = getattr(cls, member)
            yield from call(f"{name}.{member}", value) if inspect.isroutine(value) else [f"{name}.{member}"]


def library():
    for module, names in (
        (hitherto, hitherto.__all__),
        (hitherto.agents, hitherto.agents.__all__ + ADAPTERS),
    ):
        for name, value in ((f"{module.__name__}.{each}", getattr(module, each)) for each in names):
            yield name
            if inspect.isfunction(value):
                yield from call(name, value)
            elif issubclass(value, Exception):
                yield from (f"{name} is a {base.__name__}" for base in value.__mro__[1:-2])
            else:
                yield from members(name, value)
                # Results are ours to make, so their constructors are no promise.
                if not hasattr(value, "to_dict") and is_ours(value.__init__):
                    yield from call(name, value)
                if dataclasses.is_dataclass(value):
                    yield from (f"{name}.{each.name}" for each in dataclasses.fields(value))
    with hitherto.Memory(":memory:") as memory:
        for holder in (memory, asynchronous := hitherto.AsyncMemory(":memory:")):
            for part in PARTS:
                yield from members(f"hitherto.{type(holder).__name__}.{part}", type(getattr(holder, part)))
        anyio.run(asynchronous.close)


def commands(name, command):
    yield f"{name}({', '.join(each.name for each in command.params if each.required)})"
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    yield from (f"{name} takes {each.name} at {place}" for place, each in enumerate(arguments))
    for each in command.params:
        default = "" if each.default is None else f" = {each.default!r}"
        if each not in arguments:
            yield from (f"{name} {flag}{default}" for flag in each.opts + each.secondary_opts)
        if each.envvar:
            yield f"{name} reads {each.envvar}"
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from commands(f"{name} {word}", subcommand)


def fields(name, taken, given):
    """From the JSON Schemas of what something takes and gives."""
    yield f"{name}({', '.join(sorted(taken.get('required', ())))})"
    yield from (f"{name} takes {field}" for field in taken.get("properties", ()))
    yield from (f"{name} gives {field}" for field in given.get("properties", ()))


def tools():
    with hitherto.Memory(":memory:") as memory:
        for tool in anyio.run(Server(memory, write=True).list_tools):
            yield from fields(f"tool {tool.name}", tool.input_schema, tool.output_schema)


def routes():
    def schema(body):
        found = body.get("content", {}).get("application/json", {}).get("schema", {})
        return spec["components"]["schemas"].get(found.get("$ref", "").rpartition("/")[2], found)

    store = open_store(None)
    served = create_app(store, Settings())
    spec = served.openapi()
    store.close()
    yield from (f"route {route.path}" for route in served.routes if route.path == "/mcp")
    for path, operations in spec["paths"].items():
        for name, each in ((f"route {method.upper()} {path}", each) for method, each in operations.items()):
            yield from fields(
                name, schema(each.get("requestBody", {})), schema(each["responses"].get("200", {}))
            )
            yield from (f"{name} takes {one['name']} in {one['in']}" for one in each.get("parameters", ()))


def surface() -> set[str]:
    return {*library(), *commands("$ hitherto", get_command(app)), *tools(), *routes()}


def test_nothing_public_has_been_removed_or_changed():
    pinned = PINNED.read_text("utf-8").splitlines()
    broken = sorted(set(pinned) - surface())

    assert pinned
    assert not broken, (
        "Callers rely on these, so put them back. To pin additions, or a break that is meant, run "
        "`python tests/test_public_surface.py` and read the diff.\n" + "\n".join(broken)
    )


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in sorted(surface())), "utf-8", newline="\n")
