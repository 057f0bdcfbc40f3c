"""Rewrites the models, so that they give nearly the same results in less memory.

A rewritten model is made when it is first asked for, and kept in the folder `lean` beside the published one.
Where it cannot be made, the published one is used.
"""

import logging
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from voice_tp.models import catalogue
from voice_tp.models.folders import appearing_whole, missing_part
from voice_tp.models.onnx import load_runtime

if TYPE_CHECKING:
    from onnx import ModelProto

log = logging.getLogger(__name__)

_WEIGHTS = "model.decoder.embed_tokens.weight"
_LARGE = 10_000  # values
_VOICE_FRAMES = "/Mul_7_output_0"  # what Piper's last stage turns into sound


def lean_sentence_encoder(folder: Path) -> Path:
    return (_lean_folder(folder, _map_sentence_encoder, "model") or folder) / "model.onnx"


def lean_moonshine(folder: Path) -> Path:
    """The folder with its encoder and decoder."""
    return _lean_folder(folder, _rewrite_moonshine, "encoder", "decoder") or folder


def voice_stages(folder: Path) -> list[Path]:
    """Piper's voice, as the models to run one after the other."""
    lean = _lean_folder(folder, _split_voice, "frames", "sound")
    return [lean / "frames.onnx", lean / "sound.onnx"] if lean else [folder / "voice.onnx"]


REWRITERS = (
    (catalogue.SENTENCE_ENCODER, lean_sentence_encoder),
    (catalogue.SECOND_OPINION, lean_moonshine),
    (catalogue.VOICE, voice_stages),
)


def _lean_folder(folder: Path, rewrite: Callable[[Path, Path], None], *models: str) -> Path | None:
    lean = folder / "lean"
    files = [f"{model}.{suffix}" for model in models for suffix in ("onnx", "weights")]
    try:
        if missing_part(lean, *files):
            with appearing_whole(lean) as scratch:
                (scratch / lean.name).mkdir()
                rewrite(folder, scratch / lean.name)
    except Exception as error:  # the exceptions of onnx and protobuf have no common base
        log.info("%s is used as it was published: %s", folder, error)
        return None
    return lean


def _save(model: "ModelProto", file: Path) -> None:
    """Weights in a file of their own are mapped and never copied, so those that go unused take no memory."""
    import onnx  # it takes a second to import

    weights = file.with_suffix(".weights")
    onnx.save(model, file, save_as_external_data=True, location=weights.name)
    shutil.copymode(file, weights)  # onnx makes it private, and the appliance runs as another user


def _map_sentence_encoder(folder: Path, lean: Path) -> None:
    import onnx

    _save(onnx.load(folder / "model.onnx"), lean / "model.onnx")


def _rewrite_moonshine(folder: Path, lean: Path) -> None:
    import onnx

    _save(onnx.load(folder / "encoder.onnx"), lean / "encoder.onnx")
    _save(_with_last_layer_shared(onnx.load(folder / "decoder.onnx")), lean / "decoder.onnx")


def _split_voice(folder: Path, lean: Path) -> None:
    """The last stage needs 20 MB for each second of speech. Once apart, it can make a second at a time."""
    import onnx

    model = onnx.load(folder / "voice.onnx")
    frames = onnx.helper.make_tensor_value_info(_VOICE_FRAMES, onnx.TensorProto.FLOAT, None)
    model.graph.value_info.append(frames)
    inputs, extractor = [each.name for each in model.graph.input], onnx.utils.Extractor(model)
    to_frames = _folded(extractor.extract_model(inputs, [_VOICE_FRAMES]), lean)
    _save(_in_half_floats(to_frames), lean / "frames.onnx")
    _save(extractor.extract_model([_VOICE_FRAMES], ["output"]), lean / "sound.onnx")


def _folded(model: "ModelProto", scratch: Path) -> "ModelProto":
    """With its constant parts worked out now, which leaves fewer than half of its steps to hold."""
    import onnx

    runtime, file = load_runtime(), scratch / "folded.onnx"
    options = runtime.SessionOptions()
    options.graph_optimization_level = runtime.GraphOptimizationLevel.ORT_ENABLE_BASIC  # for any processor
    options.optimized_model_filepath = str(file)
    runtime.InferenceSession(model.SerializeToString(), options, providers=["CPUExecutionProvider"])
    folded = onnx.load(file)
    file.unlink()
    return folded


def _in_half_floats(model: "ModelProto") -> "ModelProto":
    """Each large weight is stored at half the size, and widened only while it is used."""
    import onnx

    for weight in model.graph.initializer:
        values, name = onnx.numpy_helper.to_array(weight), weight.name
        if values.dtype == "float32" and values.size > _LARGE:
            weight.CopyFrom(onnx.numpy_helper.from_array(values.astype("float16"), f"{name}_half"))
            widening = onnx.helper.make_node("Cast", [weight.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, widening)
    return model


def _with_last_layer_shared(model: "ModelProto") -> "ModelProto":
    """As published, two branches each widen it to floats, in 100 MB. Here they share it, in integers."""
    import onnx

    (choice,) = model.graph.node
    for branch in (attribute.g for attribute in choice.attribute):
        widening = [node for node in branch.node if f"{_WEIGHTS}_transposed" in node.output[0]]
        (last_layer,) = (node for node in branch.node if node.output[0] == "logits")
        for node in widening:
            branch.node.remove(node)
        last_layer.CopyFrom(onnx.helper.make_node("Identity", last_layer.input[:1], ["state"]))
        branch.output[0].CopyFrom(onnx.helper.make_tensor_value_info("state", onnx.TensorProto.FLOAT, None))
    choice.output[0] = "last_state"
    weights, scale, zero = (f"{_WEIGHTS}_merged_0_{part}" for part in ("quantized", "scale", "zero_point"))
    node = onnx.helper.make_node
    model.graph.node.extend(
        (
            # The weights go on the left, so that they are read where they lie and not copied.
            node("Transpose", ["last_state"], ["by_column"], perm=[1, 2, 0]),
            node("DynamicQuantizeLinear", ["by_column"], ["small_state", "state_scale", "state_zero"]),
            node("MatMulInteger", [weights, "small_state", zero, "state_zero"], ["sums"]),
            node("Transpose", ["sums"], ["by_row"], perm=[2, 0, 1]),
            node("Cast", ["by_row"], ["unscaled"], to=onnx.TensorProto.FLOAT),
            node("Mul", ["state_scale", scale], ["both_scales"]),
            node("Mul", ["unscaled", "both_scales"], ["logits"]),
        )
    )
    return model
