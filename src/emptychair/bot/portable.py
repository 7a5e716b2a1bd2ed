"""A pack as plain data, to send to a machine that does not have its files."""

from collections.abc import Mapping
from pathlib import Path

from emptychair.bot.loading import Source, read_source
from emptychair.bot.pack import Pack
from emptychair.bot.vocabulary import Vocabulary
from emptychair.core.reading import Json


def pack_data(name_or_path: str, shelf: Mapping[str, Path]) -> Json:
    """What a pack's files say, merged with those of the packs that it extends. It is not checked."""
    return read_source(name_or_path, shelf).data


def pack_from(name: str, data: Json, vocabulary: Vocabulary, precedent: Pack | None = None) -> Pack:
    return Source(name, data).compile(vocabulary, precedent)
