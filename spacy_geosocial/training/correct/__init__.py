"""The output of `annotate` as a corpus to correct, and back. `docs/corpora.md` describes the round trip."""
