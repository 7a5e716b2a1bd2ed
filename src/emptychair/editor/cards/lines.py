"""One step to a line, after the name of its activity, for `emptychair pack read --steps`."""

from emptychair.bot.language.english import words_of
from emptychair.bot.pack.deeds import activity_titled
from emptychair.core.errors import UserError, quoted
from emptychair.core.grammar import listing
from emptychair.core.names import slug
from emptychair.editor.cards.clauses import masked
from emptychair.editor.cards.scanned import marked
from emptychair.editor.cards.sentence import normal_form, phrases_of, sentence_of
from emptychair.editor.cards.step import read_step
from emptychair.editor.draft import Draft
from emptychair.editor.text import unquoted


def read_step_line(draft: Draft, text: str) -> tuple[str, str]:
    """Its normal form and its sentence. Raises UserError unless every word is accounted for."""
    whole = marked(1, text)
    cut = masked(whole.text).find(":")
    if cut < 0 or not slug(title := unquoted(whole.text[:cut])):
        raise UserError("begin the line with the name of its Operation or Special Activity, and a colon")
    line, draft = marked(1, whole.text[cut + 1 :]), draft.trial()
    entry = {"activity": activity_titled(draft.pack.vocabulary, title), "title": title}
    marks = (whole.mark, line.mark)
    if "note" in marks:
        form = f"{entry['activity'] or ' '.join(words_of(title))}: reminder “{' '.join(words_of(line.text))}”"
        return form, f"{title}: a reminder, which play shows and you apply."
    proposal = read_step(draft, "all", title, line.text)
    unread = proposal.unread or [fact["name"] for fact in draft.new_facts().values()]
    if unread:
        raise UserError(
            f"the app cannot account for {listing([quoted(words) for words in dict.fromkeys(unread)])}"
        )
    step = proposal.step | ({"mark": "star"} if "star" in marks else {})
    return normal_form(
        draft, "all", entry, step
    ), f"{title}: {sentence_of(phrases_of(draft, 'all', entry, step))}"
