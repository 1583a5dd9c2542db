"""Moves the tables of rarely used built-in modules out of Python's WebAssembly module.

launcher/sitecustomize.py copies a table back to its address before its module is first imported.
"""

import io
from pathlib import Path

from inputframe_web import archives, runtime
from inputframe_web.cache import compute_digest, get_or_create_entry
from inputframe_web.site import wasm_format

_DIRECTORY = "/static-data"
_MODULE_NAME = "module.wasm"


def split_wasm(runtime_directory: Path) -> tuple[bytes, dict[str, bytes]]:
    """Return the module in `runtime_directory` without the tables, and those by browser path."""

    def pack_parts() -> bytes:
        module = (runtime_directory / "pyodide.asm.wasm").read_bytes()
        memory = bytearray(max(addresses.stop for addresses in runtime.TABLE_ADDRESSES.values()))
        sections = [module[: wasm_format.HEADER_BYTES]]
        for section_id, contents in wasm_format.iterate_sections(module):
            is_data = section_id == wasm_format.DATA_SECTION
            new_contents = _extract_tables(contents, memory) if is_data else contents
            sections += [bytes([section_id]), wasm_format.encode_vector(new_contents)]
        tables = {
            f"{_DIRECTORY}/{prefix}/{addresses.start}": bytes(
                memory[addresses.start : addresses.stop]
            )
            for prefix, addresses in runtime.TABLE_ADDRESSES.items()
        }
        return archives.pack_archive({_MODULE_NAME: b"".join(sections), **tables}, level=0)

    key = compute_digest(runtime.INTEGRITY, repr(runtime.TABLE_ADDRESSES), archives.FORMAT)
    parts = archives.unpack_archive(get_or_create_entry("static-data", key, pack_parts))
    return parts.pop(_MODULE_NAME), parts


def _extract_tables(data_section: bytes, memory: bytearray) -> bytes:
    """Write `data_section` to `memory`, and return it with the segments of the tables emptied."""
    stream = io.BytesIO(data_section)
    segment_count = wasm_format.read_integer(stream)
    output = [data_section[: stream.tell()]]
    for _ in range(segment_count):
        header_start = stream.tell()
        stream.read(2)  # The flags of an active segment, and `i32.const`.
        start = wasm_format.read_integer(stream)
        stream.read(1)  # `end`
        output.append(data_section[header_start : stream.tell()])
        data = wasm_format.read_vector(stream)
        if start < len(memory):
            memory[start : start + len(data)] = data
        is_table = any(
            start in addresses and start + len(data) in addresses
            for addresses in runtime.TABLE_ADDRESSES.values()
        )
        output.append(wasm_format.encode_vector(b"" if is_table else data))
    return b"".join(output)
