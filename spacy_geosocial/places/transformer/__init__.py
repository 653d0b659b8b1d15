"""The `geo_transformer` recogniser, which trains with PyTorch and runs with it or with ONNX Runtime."""
