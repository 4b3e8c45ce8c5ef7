"""Options that many commands share."""

import os
import pwd
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from handrail.errors import HandrailError
from handrail.plant.site import Site


def _reject_root_unless_owner(site_directory: Path) -> Path:
    """Rejects root in another user's site, because the roles could not read files that root creates."""
    keys_directory = Site(site_directory).keys
    if os.geteuid() == 0 and keys_directory.exists() and (owner_uid := keys_directory.stat().st_uid):
        owner = f"'#{owner_uid}'"
        with suppress(KeyError):
            owner = pwd.getpwuid(owner_uid).pw_name
        raise HandrailError(
            f"The site in {site_directory.resolve()} belongs to "
            f"{owner}, whose roles could not read what root "
            f"writes. Nothing was changed. Run this as that user: sudo -u {owner} handrail …"
        )
    return site_directory


_create_site_option = partial(
    typer.Option, "--site", envvar="HANDRAIL_SITE", help="The folder with plant.yaml.", metavar="DIR"
)

SiteOption = Annotated[Path, _create_site_option()]
WritableSiteOption = Annotated[Path, _create_site_option(callback=_reject_root_unless_owner)]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
CURRENT_DIRECTORY = Path()
