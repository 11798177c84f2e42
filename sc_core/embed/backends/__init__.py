"""The ways of running a model: in PyTorch, or in 8-bit integers under ONNX Runtime."""
