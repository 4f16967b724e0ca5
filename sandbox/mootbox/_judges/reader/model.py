"""The reader's pretrained model."""

from mootbox.kit._hub import HubModel

MODEL = HubModel(
    "cross-encoder/nli-MiniLM2-L6-H768",
    "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d",
    "model.safetensors",
    "ec9c5b6a08b60d7a01b465c7ed44b496244dfd1bed3274c95875a74cea89ab35",
    megabytes=330,
)
