"""A faction's effectiveness check, as plain lines."""

from emptychair.editor.draft import Draft, Target
from emptychair.editor.preview import Meaning
from emptychair.editor.text import lines_of, parts_of


def write_effective(draft: Draft, at: Target) -> list[str]:
    check = draft.table("effective", at.faction)
    counts = [
        column if test == "true" else f"{column} | {draft.wording(test)}"
        for column, test in check.get("counts", {}).items()
    ]
    return [check["says"], *counts] if check else []


def read_effective(draft: Draft, at: Target, text: str) -> list[Meaning]:
    says, *lines = lines_of(text) or [""]
    counts = {
        draft.column(at.faction, column): draft.test(test or "true", in_space=True)
        for column, test in (parts_of(line, 2) for line in lines)
    }
    draft.set("effective", at.faction, to={"says": says} | ({"counts": counts} if counts else {}))
    return [
        Meaning(
            f"“{column}” helps "
            + ("anywhere." if test == "true" else f"in a space with {draft.said(test)}."),
            "judged" if draft.is_asked(test) else "",
        )
        for column, test in counts.items()
    ]
