"""Names as people type them."""

import re
import unicodedata


def slug(name: str, joint: str = "-") -> str:
    """A name without its case, accents and punctuation."""
    letters = (c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    return joint.join(re.findall(r"[^\W_]+", "".join(letters)))
