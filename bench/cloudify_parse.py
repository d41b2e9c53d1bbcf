"""Runs Cloudify's parser on a blueprint, with its imports read from a folder: BLUEPRINT FOLDER."""

import sys
from pathlib import Path

from dsl_parser import parser
from dsl_parser.import_resolver.abstract_import_resolver import AbstractImportResolver

blueprint, folder = (Path(it).resolve() for it in sys.argv[1:])


class FromFolder(AbstractImportResolver):
    def resolve(self, url: str, dsl_version: str = "", **_: object) -> str:
        is_plugin = url.startswith("plugin:")
        stem = f"plugins/{url.removeprefix('plugin:')}/plugin" if is_plugin else "types/types"
        return (folder / f"{stem}_{dsl_version}.yaml").read_text()

    fetch_import = resolve

    def retrieve_plugin(self, url: str, **_: object) -> None:
        return None


parser.parse_from_path(str(blueprint), resolver=FromFolder())
