"""The optional language model, which is only ever asked to fill in a form."""

import json
import os
from collections.abc import Mapping
from typing import TypeVar

from pydantic import BaseModel

from hitherto.language.models.clients import Service
from hitherto.model.errors import InputError, ModelError

Form = TypeVar("Form", bound=BaseModel)

SETTING = "HITHERTO_LLM"

_MOST_TOKENS = 4096


def configured() -> Service:
    sdk, _, model = os.environ.get(SETTING, "").strip().partition(":")
    if sdk not in ("anthropic", "openai") or not model.strip():
        raise InputError(
            f"Set {SETTING} to anthropic:MODEL or openai:MODEL. "
            f"For any other server that speaks OpenAI's API, set {SETTING}_URL too."
        )
    return Service.named(sdk, model.strip(), SETTING)


def ask(llm: Service, instructions: str, data: Mapping[str, object], form: type[Form]) -> Form:
    """`data` goes as JSON, so that no text in it can pass for the end of the data."""
    asked = [{"role": "user", "content": json.dumps(data, ensure_ascii=False)}]
    with llm.client() as client:
        if llm.sdk == "anthropic":
            filled = client.messages.parse(
                model=llm.model,
                max_tokens=_MOST_TOKENS,
                system=instructions,
                messages=asked,
                output_format=form,
            ).parsed_output
        else:
            completion = client.chat.completions.parse(
                model=llm.model,
                max_completion_tokens=_MOST_TOKENS,
                messages=[{"role": "system", "content": instructions}, *asked],
                response_format=form,
            )
            filled = completion.choices[0].message.parsed
    if not isinstance(filled, form):
        raise ModelError(f"{llm.name} declined to answer.")
    return filled
