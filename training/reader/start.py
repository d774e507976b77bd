"""Make the reader's tokenizer and first checkpoint from the published encoder: start.py BUILD"""

import json
import sys
from collections import Counter
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from network import Network
from safetensors.torch import load_file
from tokenizers import Tokenizer

BASE = "cross-encoder/nli-deberta-v3-xsmall"
_REVISION = "a150876415327c80daeff35ca6f68f5ed8cf5c24"
_SPECIAL, _COMMONEST = 4, 36_000


def pruned(published: str) -> tuple[dict, list[int]]:
    """Keep the commonest of 128,000 pieces, single letters, and what our own text uses twice."""
    settings = json.loads(Path(published).read_text("utf-8"))
    pieces = settings["model"]["vocab"]
    tokenizer = Tokenizer.from_file(published)
    texts = (path.read_text("utf-8") for path in Path(__file__).parent.rglob("*.txt"))
    used = Counter(id for text in texts for id in tokenizer.encode(text).ids)
    rows = [
        row
        for row, (piece, _) in enumerate(pieces)
        if row < _SPECIAL
        or (
            (not piece.startswith(("<0x", "[")) or len(piece) == 1)
            and (row < _COMMONEST or used[row] > 1 or (len(piece) == 1 and ord(piece) < 0x3000))
        )
    ]
    # No text holds a space at this stage, so a user who types "[SEP]" can't make a separator.
    kept = [[f" {pieces[row][0]}", 0.0] if row < _SPECIAL else pieces[row] for row in rows]
    spaces = {"type": "Replace", "pattern": {"Regex": r"\s+"}, "content": " "}
    quotes = {"type": "Replace", "pattern": {"String": "’"}, "content": "'"}
    settings["model"]["vocab"] = kept
    settings["normalizer"] = {"type": "Sequence", "normalizers": [{"type": "NFKC"}, spaces, quotes]}
    return settings | {"added_tokens": [], "post_processor": None}, rows


if __name__ == "__main__":
    build = Path(sys.argv[1])
    build.mkdir(parents=True, exist_ok=True)
    settings, rows = pruned(hf_hub_download(BASE, "tokenizer.json", revision=_REVISION))
    (build / "tokenizer.json").write_text(json.dumps(settings, separators=(",", ":")), "utf-8")
    torch.manual_seed(0)
    network = Network(len(rows))
    network.encoder.take(load_file(hf_hub_download(BASE, "model.safetensors", revision=_REVISION)), rows)
    torch.save({"network": network.state_dict()}, build / "checkpoint.pt")
    print(f"{len(rows):,} pieces")
