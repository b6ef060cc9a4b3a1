"""The acceptance check of packet fields, with tshark put right where it misreads a capture."""

import sys

sys.path.insert(0, sys.argv.pop(1))

import common
import packets

# Left to guess, tshark fails to reassemble this client's first HEADERS and decodes no more of it.
RULES = {"http2-nghttp2.pcap": "tcp.port==80,http2"}


def manifest(folder: str) -> list[dict[str, str]]:
    return [entry | {"decode_as": RULES.get(entry["file"], entry["decode_as"])} for entry in common.manifest(folder)]


packets.manifest = manifest
common.main(packets.fields)
