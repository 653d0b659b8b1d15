import os

# Python 3.14's sockets refuse a timeout of over 2**31 milliseconds, which some mirrors' settings ask for.
if timeout := os.environ.get("HF_HUB_ETAG_TIMEOUT"):
    os.environ["HF_HUB_ETAG_TIMEOUT"] = str(min(int(timeout), 2_000_000))
