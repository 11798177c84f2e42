"""A Hugging Face encoder in PyTorch, cut off after the last layer that is needed."""

import pickle
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from numpy.typing import NDArray
from tokenizers import Tokenizer

from sc_core.embed.backends.calibration import calibration_texts
from sc_core.embed.backends.device import is_out_of_memory
from sc_core.embed.backends.network import Network, Vectors
from sc_core.runtime.errors import UserError

# Attention is quadratic in length, and a longer context tells nothing more about one word.
_MAX_TOKENS = 512
_TOKENS_A_GPU_BATCH = 16_384
_LEAST_COSINE = 0.99

Ids = NDArray[np.int64]

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


def load_model(folder: Path, depth: int) -> Any:
    """Load the model's first `depth` layers."""
    config = transformers.AutoConfig.from_pretrained(folder, trust_remote_code=False)
    # Some models normalise their last layer, which a cut must not pass on to an earlier one.
    config.tie_last_hidden_states = depth == config.num_hidden_layers
    config.num_hidden_layers = depth
    config.output_hidden_states = True
    model, missing = load_weights(transformers.AutoModel, folder, config)
    if any("pooler" not in name for name in missing):
        raise ValueError("some of its weights are missing")
    return model.eval()


def load_weights(auto_class: Any, folder: Path, config: Any) -> tuple[Any, set[str]]:
    """Load the model, and name the weights that it lacks. No code that it names is run."""
    try:
        model, loading = auto_class.from_pretrained(
            folder,
            config=config,
            dtype=torch.float32,
            trust_remote_code=False,
            # A pytorch_model.bin is a pickle, which can hold code.
            weights_only=True,
            # This overrides config.json, which can name attention code to be fetched from the hub.
            attn_implementation=None,
            output_loading_info=True,
        )
    except pickle.UnpicklingError as error:
        raise UserError(
            "This model's pytorch_model.bin is damaged or holds code, which is never run here; "
            "choose another model."
        ) from error
    return model, set(loading["missing_keys"])


def load_whole_tokenizer(folder: Path) -> Any:
    """Load the tokenizer as transformers wraps it, with its special tokens and limits."""
    try:
        return transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
    except ValueError as error:
        # For a damaged SentencePiece file, transformers advises installing tiktoken.
        raise ValueError("its tokenizer files cannot be read") from error


def load_tokenizer(folder: Path) -> tuple[Tokenizer, int]:
    """Return the tokenizer, set to keep text whole, and the most tokens that the model reads."""
    wrapper = load_whole_tokenizer(folder)
    config = transformers.AutoConfig.from_pretrained(folder, trust_remote_code=False)
    tokenizer: Tokenizer = wrapper.backend_tokenizer
    if tokenizer.get_vocab_size() <= len(wrapper.all_special_tokens):
        raise ValueError("its tokenizer files are missing")
    tokenizer.no_truncation()
    tokenizer.no_padding()
    positions = getattr(config, "max_position_embeddings", _MAX_TOKENS)
    # Where the tokenizer states no limit, allow for RoBERTa's two unusable positions.
    limit = wrapper.model_max_length if wrapper.model_max_length <= positions else positions - 2
    return tokenizer, min(limit, _MAX_TOKENS)


def load(folder: Path, depth: int, device: str = "cpu", half: bool = False) -> Network:
    """Load a network; with `half`, in half precision if its vectors stay close to the exact."""
    tokenizer, limit = load_tokenizer(folder)
    model = load_model(folder, depth).to(device)
    if half:
        ids = calibration_ids(tokenizer).numpy()
        exact = _states(model, ids, np.arange(ids.size))
        halved = _states(model.half(), ids, np.arange(ids.size))
        cosines = torch.cosine_similarity(torch.tensor(exact), torch.tensor(halved), dim=2)
        # Written so that an overflow, which gives NaN, also fails.
        if not cosines.min() > _LEAST_COSINE:
            model = load_model(folder, depth).to(device)
    network = Network(tokenizer, limit, partial(_in_halves_if_need_be, model))
    return network if device == "cpu" else replace(network, tokens_a_batch=_TOKENS_A_GPU_BATCH)


def calibration_ids(tokenizer: Tokenizer) -> torch.Tensor:
    """Cut the calibration text into short windows of one length."""
    texts = calibration_texts()
    windows = [ids[:11] + ids[-1:] for ids in (tokenizer.encode(text).ids for text in texts)]
    return torch.tensor([ids for ids in windows if len(ids) == 12])


def _in_halves_if_need_be(model: Any, ids: Ids, positions: Ids) -> Vectors:
    try:
        return _states(model, ids, positions)
    except RuntimeError as error:
        if not is_out_of_memory(error):
            raise
    # Outside the handler, whose traceback would keep the failed batch in memory.
    if len(ids) == 1:
        raise UserError("The GPU has too little memory for this model; set SEMCHANGE_DEVICE=cpu.")
    first, second = np.array_split(ids, 2)
    early = positions < first.size
    halves = ((first, positions[early]), (second, positions[~early] - first.size))
    return np.concatenate([_in_halves_if_need_be(model, *half) for half in halves], axis=1)


@torch.inference_mode()
def _states(model: Any, ids: Ids, positions: Ids) -> Vectors:
    states = model(input_ids=torch.from_numpy(ids).to(model.device)).hidden_states[1:]
    places = torch.from_numpy(positions).to(model.device)
    return torch.stack([state.flatten(0, 1)[places] for state in states]).cpu().float().numpy()
