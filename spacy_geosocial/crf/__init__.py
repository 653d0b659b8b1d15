"""A linear-chain CRF: trained by CRFsuite, and scored a batch at a time with NumPy."""
