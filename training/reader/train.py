"""Train the reader, carrying on from BUILD/checkpoint.pt. It can be stopped at any time.

Each round takes the questions that have been seen least, so lives that are added meanwhile come first.
"""

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from random import Random

import torch
from decoys import LIVES, with_decoys
from examples import Example, example, retyped
from generated import generated
from loss import losses
from network import Network
from other_sources import qamr, threads
from tokenizers import Tokenizer

_ROUND, _BATCH, _AT_ONCE = 1600, 16, 4
_HARD_KINDS, _HARD = ("list", "count", "diff", "other", "most", "least"), 0.6
"""Seeing one of these counts for less, so that it comes round sooner."""
_WARM_UP, _AVERAGED_STEPS = 100, 250
_LAYER_DECAY, _HEADS_FASTER = 0.93, 4


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--rounds", type=int, default=1, help=f"of {_ROUND} examples")
    parser.add_argument("--rate", type=float, default=1e-4)
    parser.add_argument("--to-rate", type=float, help="the rate falls to this by the last round")
    parser.add_argument(
        "--budget", type=int, nargs=2, default=(80, 300), help="tokens of excerpts: least, most"
    )
    parser.add_argument("--threads-share", type=float, default=0.08)
    parser.add_argument("--generated-share", type=float, default=0.15)
    parser.add_argument("--qamr", type=Path, help="a checkout of QAMR")
    parser.add_argument("--qamr-share", type=float, default=0.04)
    parser.add_argument("--cores", type=int, default=2)
    return parser.parse_args()


def drawn(options: argparse.Namespace, seen: Counter[str], random: Random) -> Iterator[tuple[Example, bool]]:
    """One round's examples, each with whether its question is new to the network."""

    def least_seen(pool: dict, share: float) -> Iterator[tuple]:
        for name in sorted(pool, key=lambda name: seen[name] + random.random())[: round(share * _ROUND)]:
            is_new = not seen[name]
            seen[name] += _HARD if isinstance(pool[name], tuple) and pool[name][1].kind in _HARD_KINDS else 1
            yield pool[name], is_new

    shares = {"thread": options.threads_share, "qamr": options.qamr_share if options.qamr else 0}
    for kind, source in (("thread", threads()), ("qamr", qamr(options.qamr) if options.qamr else ())):
        yield from least_seen({f"{kind}/{at}": each for at, each in enumerate(source)}, shares[kind])
    for _ in range(round(options.generated_share * _ROUND)):
        yield replace(example(*generated(random), options.budget[1], random), kind="generated"), True
    questions = {
        f"{life.name}/{question.seen}/{question.text}": (life, question, found)
        for path in LIVES.glob("*.txt")
        for life, question, found in with_decoys(path, options.build)
    }
    for asked, is_new in least_seen(questions, 1 - sum(shares.values()) - options.generated_share):
        yield example(*asked, random.randint(*options.budget), random), is_new


def optimiser_of(network: Network) -> torch.optim.AdamW:
    layers = network.encoder.layers
    groups = [
        {"params": list(layer.parameters()), "share": _LAYER_DECAY ** (len(layers) - 1 - number)}
        for number, layer in enumerate(layers)
    ]
    heads = [each for name, each in network.named_parameters() if not name.startswith("encoder.")]
    return torch.optim.AdamW(
        [*groups, {"params": heads, "share": _HEADS_FASTER}], betas=(0.9, 0.98), fused=True
    )


def main() -> None:
    options = arguments()
    # Python threads share the work, since torch's own wait for each other whenever a core is busy.
    torch.set_num_threads(1)
    tokenizer = Tokenizer.from_file(str(options.build / "tokenizer.json"))
    saved = torch.load(options.build / "checkpoint.pt", weights_only=False)
    network = Network(tokenizer.get_vocab_size())
    network.load_state_dict(saved["network"])
    optimiser = optimiser_of(network)
    if "optimiser" in saved:
        optimiser.load_state_dict(saved["optimiser"])
    average = saved.get("average") or {name: each.clone() for name, each in network.state_dict().items()}
    seen, step = saved.get("seen", Counter()), saved.get("step", 0)
    trained = {name: each for name, each in network.named_parameters() if each.requires_grad}

    def learn(examples: list[tuple[Example, bool]]) -> list[tuple[str, float, bool]]:
        torch.set_flush_denormal(True)
        scored = losses(network, tokenizer, [each for each, _ in examples])
        (sum(loss for loss, _ in scored) / _BATCH).backward()
        pairs = zip(examples, scored, strict=True)
        return [(each.kind, loss.item(), right) for (each, is_new), (loss, right) in pairs if is_new]

    with ThreadPoolExecutor(options.cores) as pool:
        for number in range(options.rounds):
            started, random, fresh = time.monotonic(), Random(step), defaultdict(list)
            examples = [(retyped(each, random), is_new) for each, is_new in drawn(options, seen, random)]
            random.shuffle(examples)
            for at in range(0, len(examples), _BATCH):
                step += 1
                done = (number + at / len(examples)) / options.rounds
                rate = options.rate + done * ((options.to_rate or options.rate) - options.rate)
                for group in optimiser.param_groups:
                    group["lr"] = rate * group["share"] * min(1, step / _WARM_UP)
                batch = sorted(examples[at : at + _BATCH], key=lambda pair: -_size(pair[0]))
                for part in pool.map(
                    learn, [batch[i : i + _AT_ONCE] for i in range(0, len(batch), _AT_ONCE)]
                ):
                    for kind, loss, right in part:
                        fresh[kind].append((loss, right))
                torch.nn.utils.clip_grad_norm_(trained.values(), 1)
                optimiser.step()
                optimiser.zero_grad()
                for name, weights in trained.items():
                    average[name].lerp_(weights.detach(), max(1 / _AVERAGED_STEPS, 8 / (step + 8)))
            state = {"network": network.state_dict(), "optimiser": optimiser.state_dict(), "average": average}
            torch.save(state | {"seen": seen, "step": step}, options.build / "checkpoint.new")
            (options.build / "checkpoint.new").replace(options.build / "checkpoint.pt")
            print(f"step {step}, {time.monotonic() - started:.0f} s.", _report(fresh), flush=True)


def _size(example: Example) -> int:
    return sum(len(each.text) for each in example.excerpts)


def _report(fresh: dict[str, list[tuple[float, bool]]]) -> str:
    """On questions that the network had not met: the lives' mean loss, and the share right by kind."""
    lives = [
        each
        for kind, scores in fresh.items()
        if kind not in ("thread", "qamr", "generated")
        for each in scores
    ]
    kinds = {"lives": lives} | dict(sorted(fresh.items(), key=lambda pair: -len(pair[1])))
    shares = (
        f"{kind} {100 * sum(r for _, r in each) / len(each):.0f}" for kind, each in kinds.items() if each
    )
    mean = sum(loss for loss, _ in lives) / max(len(lives), 1)
    return f"{len(lives)} new, loss {mean:.2f}: {', '.join(shares)}"


if __name__ == "__main__":
    main()
