"""NLTK's corpora, fetched when they are missing."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import nltk

from spacy_verbpred.errors import InputError


def require(*names: str) -> None:
    """Make these corpora loadable: from NLTK's server, or from conda-forge where that is out of reach."""
    missing = [name for name in names if not _present(name) and not nltk.download(name, quiet=True)]
    if not missing:
        return
    conda = shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda")
    if conda is None:
        raise InputError(f"Can't download NLTK's {', '.join(missing)}. Check the network, or install micromamba.")
    print("Taking NLTK's data from conda-forge.")
    with tempfile.TemporaryDirectory() as scratch:
        command = [conda, "create", "-qy", "--no-deps", "-p", f"{scratch}/env", "-c", "conda-forge", "nltk_data"]
        if subprocess.run(command).returncode:
            raise InputError(f"Can't get NLTK's {', '.join(missing)} from NLTK or conda-forge. Check the network.")
        source = next(Path(scratch).glob("**/nltk_data/corpora"))
        target = Path(nltk.downloader.Downloader().default_download_dir(), "corpora")
        for name in missing:
            # NLTK refuses conda's own files, which are hard-linked and group-writable.
            partial = shutil.copytree(
                source / name, target / f".{name}", copy_function=shutil.copyfile, dirs_exist_ok=True
            )
            for folder in [partial, *partial.glob("**/")]:
                folder.chmod(0o755)
            partial.rename(target / name)


def _present(name: str) -> bool:
    return any(Path(root, "corpora", file).exists() for root in nltk.data.path for file in (name, f"{name}.zip"))
