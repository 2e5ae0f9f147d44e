"""The seq2seq model and the sentence encoder: PyTorch to train, ONNX Runtime to serve."""
