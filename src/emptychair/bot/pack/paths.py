"""The paths through a bot card, among which a bot that looks ahead may choose."""

from collections.abc import Iterator

from emptychair.bot.pack.cards import CardNode, Special, TwoSidedCard

CardPath = tuple[tuple[str, str, bool], ...]
"""Each box's Operation or else its Special Activity, and whether the Operation goes on in a later box."""


def paths_through(card: TwoSidedCard) -> Iterator[CardPath]:
    """Every way through a card, whatever its tests would say, with one instruction from each lettered box."""

    def follow(path: list[CardNode], so_far: CardPath) -> Iterator[CardPath]:
        if not path:
            yield so_far
            return
        node, *rest = path
        if node.go == "flip":
            yield from follow(card.back, so_far)
        elif node.go:
            yield so_far
        elif node.test:
            yield from follow(node.yes + rest, so_far)
            yield from follow(node.no + rest, so_far)
        elif node.operation:
            yield from follow(rest, (*so_far, (node.operation, "", node.more)))
        elif any(special for _, special, _ in so_far):
            yield from follow(rest, so_far)
        else:
            for special in node.special or ():
                yield from follow(rest, (*so_far, ("", special.do, False)))

    return (path for path in follow(card.front, ()) if any(operation for operation, _, _ in path))


def without_special(path: CardPath) -> CardPath:
    return tuple(node for node in path if node[0])


def cut_down(card: TwoSidedCard, path: CardPath) -> TwoSidedCard:
    nodes = [
        CardNode.model_construct(operation=operation, more=more)
        if operation
        else CardNode.model_construct(special=[Special.model_construct(do=special)])
        for operation, special, more in path
    ]
    return TwoSidedCard.model_construct(
        faction=card.faction, activation=card.activation, front=nodes, back=[]
    )
