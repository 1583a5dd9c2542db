"""Implements the subcommands that validate a binding asset and generate a typed class."""

import logging
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from inputframe._internal_api import read_optional_text
from inputframe_web.errors import BuildError

if TYPE_CHECKING:
    from inputframe import InputAsset

CustomStepsOption = Annotated[
    list[str] | None,
    typer.Option("--own", metavar="NAME", help="A processor or interaction that the game defines."),
]


def check_assets(files: list[Path], custom_step_names: list[str] | None) -> None:
    """Print an asset's bindings, errors, inert bindings and conflicts. Fails on an error."""
    from inputframe_web.commands.asset_report import print_report

    assets = [_try_load_asset(file, custom_step_names) for file in files]
    for file, asset in zip(files, assets, strict=True):
        if asset is not None:
            print_report(file, asset)
    if None in assets:
        raise typer.Exit(1)


def generate_class(
    file: Annotated[Path, typer.Argument(help="An .inputactions or .vxinput file.")],
    output_path: Annotated[
        Path | None, typer.Option("--out", help="Default: NAME_controls.py next to the asset.")
    ] = None,
    class_name: Annotated[
        str | None, typer.Option("--class", help="Default: NameControls.")
    ] = None,
    check_only: Annotated[
        bool, typer.Option("--check", help="Write nothing, and fail if the class is stale.")
    ] = False,
    custom_step_names: CustomStepsOption = None,
) -> None:
    """Write a typed class for an asset, so that a renamed action is a type error."""
    from inputframe_web.commands.generated_class import (
        GENERATED_HEADER,
        derive_default_names,
        generate_class_source,
    )

    asset = _try_load_asset(file, custom_step_names)
    if asset is None:
        raise typer.Exit(1)
    default_output_path, default_class_name = derive_default_names(file)
    output_path = output_path or default_output_path
    source = generate_class_source(asset, file, output_path, class_name or default_class_name)
    try:
        existing_source = (
            read_optional_text(output_path, "replace") if output_path.exists() else None
        )
        if existing_source == source:
            print(f"{output_path} is current.")
        elif check_only:
            raise BuildError(f"{output_path} is stale: run `inputframe generate` without --check")
        elif existing_source and not existing_source.startswith(GENERATED_HEADER):
            raise BuildError(
                f"{output_path} exists and is not a generated file; pass a different --out"
            )
        else:
            output_path.write_text(source, "utf-8", newline="\n")
            print(f"Wrote {output_path}.")
    except OSError as error:
        raise BuildError(f"{output_path}: {error.strerror}") from None


def _try_load_asset(file: Path, custom_step_names: list[str] | None) -> "InputAsset | None":
    from inputframe import AssetError, load_asset

    def create_stub_step(**parameters: object) -> object:
        return lambda value: value

    # Suppress the loader's warnings, since the report lists all of them.
    logging.disable(logging.WARNING)
    stub_factories = dict.fromkeys(custom_step_names or (), create_stub_step)
    try:
        return load_asset(file, processors=stub_factories, interactions=stub_factories)
    except AssetError as error:
        print(error, file=sys.stderr)
        return None
    finally:
        logging.disable(logging.NOTSET)
