"""What the champion looks at to judge its chances, while it waits for its turn.

Each sign has a name and an amount. All of them come from the view, and from knowing the deck.
"""

from collections.abc import Iterator

from puzzlekit.ding.deck.cards import DECK
from puzzlekit.ding.view import View

Signs = Iterator[tuple[str, float]]


def signs(view: View) -> Signs:
    waiting = (view.seat - view.turn) % len(view.counts)  # so many play before I do
    yield f"I hold {min(len(view.hand), 9)}", 1
    yield f"I wait for {waiting}", 1
    yield f"I match the top, and wait for {waiting}", bool(view.playable)
    yield from my_conditions(view, waiting)
    yield from the_others(view, waiting)
    yield from unseen_cards(view)


def my_conditions(view: View, waiting: int) -> Signs:
    provokable = 0
    for card in view.hand:
        condition = card.condition
        if condition.kind == "table":
            provokable += 1
            yield f"provokable card {min(provokable, 4)}", 1
            continue
        yield str(card), 1
        if not condition.after and condition.holds(view):
            sort = "top cards" if condition.depth else f"{condition.kind}/{condition.watches}"
            yield f"a call in reserve on {sort}", 1
            yield f"a call in reserve on {sort}, for each wait", waiting - 1
        elif condition.watches == "hand":
            smaller = (
                view.with_hand(tuple([held for held in view.hand if held is not other]))
                for other in view.hand
                if other is not card
            )
            yield "a call is one card away", any(map(condition.holds, smaller))
    yield "all can be provoked", provokable == len(view.hand)


def the_others(view: View, waiting: int) -> Signs:
    for place, count in enumerate(reversed(view.others), start=1):
        when = "next" if place == waiting else "before me" if place < waiting else "after me"
        yield f"{min(count, 7)} cards play {when}", 1


def unseen_cards(view: View) -> Signs:
    """The others hold some of the cards that I cannot see, and will play them."""
    seen = {(card.colour, card.number) for card in view.hand + view.discards}
    unseen = [card for card in DECK if (card.colour, card.number) not in seen]
    colours, numbers = {card.colour for card in view.hand}, {card.number for card in view.hand}
    mine = [card.colour in colours or card.number in numbers for card in unseen]
    yield "I could follow", sum(mine) / len(unseen)

    top, next_holds = view.top, view.counts[view.turn]
    fitting = [follow for card, follow in zip(unseen, mine, strict=True) if card.matches(top)]
    can_play = 1 - (1 - len(fitting) / len(unseen)) ** next_holds
    yield f"the next can play, holding {min(next_holds, 3)}", can_play
    yield "I could follow the next", can_play * sum(fitting) / max(1, len(fitting))

    open_calls = sum(card.condition.holds(view) for card in unseen if card.condition.depth > 1)
    yield "calls that the pile gives away", open_calls * sum(view.others) / len(unseen)
