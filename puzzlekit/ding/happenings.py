"""The 27 things a player might do at the table, and how to trick them into it.

The rates are assumptions, not measurements. `Rules(rates=...)` changes them.
"""

from typing import NamedTuple


class Happening(NamedTuple):
    name: str
    rate: float  # the chance, in each turn, that one of the bots does it
    text: str  # the words on the card
    done: str  # how a story tells it
    not_done: str  # the reason against a call
    provoked: str  # how a story tells of provoking it
    aimed: bool = False  # is it done *to* another player, like pointing?
    about: str = ""  # `text` with a name in place of YOU
    done_by_you: str = ""  # `done`, where the reader needs other words


# fmt: off
HAPPENINGS = {happening.name: happening for happening in [
    Happening("laugh", 0.030, "someone laughs",
              "{name} laughed.", "Nobody has just laughed.",
              "{name} told {target} a terrible joke."),
    Happening("box", 0.008, "someone touches the game box",
              "{name} touched the game box.", "Nobody has just touched the game box.",
              "{name} asked {target} to pass the box."),
    Happening("name", 0.030, "someone says YOUR name",
              "{name} called {target} by name.", "Nobody has just called {target} by name.",
              "{name} asked {target}, “Who am I again?”.",
              aimed=True, about="someone says {name}'s name"),
    Happening("yawn", 0.010, "someone yawns",
              "{name} yawned.", "Nobody has just yawned.",
              "{name} told {target} all about a long, cosy nap."),
    Happening("stand", 0.006, "someone stands up",
              "{name} stood up.", "Nobody has just stood up.",
              "{name} asked {target} to open the window."),
    Happening("sorry", 0.012, "someone says sorry",
              "{name} said sorry.", "Nobody has just said sorry.",
              "{name} told {target}, “That's my foot!”."),
    Happening("scratch", 0.015, "someone scratches their head",
              "{name} scratched their head.", "Nobody has just scratched their head.",
              "{name} asked {target} to act out being puzzled.",
              done_by_you="You scratched your head."),
    Happening("whose turn", 0.020, "someone asks whose turn it is",
              "{name} asked whose turn it was.", "Nobody has just asked whose turn it is.",
              "{name} stared at {target} and waited."),
    Happening("point", 0.025, "someone points at YOU",
              "{name} pointed at {target}.", "Nobody has just pointed at {target}.",
              "{name} asked {target}, “Where am I sitting?”.",
              aimed=True, about="someone points at {name}"),
    Happening("arms", 0.010, "someone folds their arms",
              "{name} folded their arms.", "Nobody has just folded their arms.",
              "{name} asked {target} to act like a cross teacher.",
              done_by_you="You folded your arms."),
    Happening("clock", 0.012, "someone checks the time",
              "{name} checked the time.", "Nobody has just checked the time.",
              "{name} asked {target} how long it is until break."),
    Happening("hum", 0.008, "someone hums or sings",
              "{name} hummed a tune.", "Nobody has just hummed or sung.",
              "{name} asked {target} how that song goes."),
    Happening("drop", 0.006, "someone drops a card",
              "{name} dropped a card.", "Nobody has just dropped a card.",
              "{name} dared {target} to fan their cards with one hand."),
    Happening("thanks", 0.012, "someone says thank you",
              "{name} said thank you.", "Nobody has just said thank you.",
              "{name} paid {target} a compliment."),
    Happening("drum", 0.012, "someone drums on the table",
              "{name} drummed on the table.", "Nobody has just drummed on the table.",
              "{name} asked {target} for a drum roll."),
    Happening("sigh", 0.015, "someone sighs",
              "{name} sighed.", "Nobody has just sighed.",
              "{name} reminded {target} about the homework."),
    Happening("stretch", 0.008, "someone stretches",
              "{name} stretched.", "Nobody has just stretched.",
              "{name} asked whether {target} could reach the ceiling."),
    Happening("high five", 0.015, "someone gives YOU a high five",
              "{name} gave {target} a high five.", "Nobody has just given {target} a high five.",
              "{name} held up a hand to {target}.",
              aimed=True, about="someone gives {name} a high five"),
    Happening("cough", 0.015, "someone coughs",
              "{name} coughed.", "Nobody has just coughed.",
              "{name} told {target}, “You sound a bit croaky”."),
    Happening("count", 0.010, "someone counts out loud",
              "{name} counted out loud.", "Nobody has just counted out loud.",
              "{name} asked {target} how many cards are left."),
    Happening("tidy", 0.015, "someone tidies the discard pile",
              "{name} tidied the discard pile.", "Nobody has just tidied the discard pile.",
              "{name} nudged the pile crooked in front of {target}."),
    Happening("chin", 0.015, "someone rests their chin on a hand",
              "{name} rested their chin on a hand.", "Nobody has just rested their chin on a hand.",
              "{name} set {target} a hard riddle.",
              done_by_you="You rested your chin on a hand."),
    Happening("clap", 0.006, "someone claps",
              "{name} clapped.", "Nobody has just clapped.",
              "{name} took a deep bow in front of {target}."),
    Happening("shrug", 0.012, "someone shrugs",
              "{name} shrugged.", "Nobody has just shrugged.",
              "{name} asked {target} for the capital of Tuvalu."),
    Happening("behind", 0.008, "someone looks behind them",
              "{name} looked behind them.", "Nobody has just looked behind them.",
              "{name} asked {target}, “Who's that at the door?”.",
              done_by_you="You looked behind you."),
    Happening("thumb", 0.008, "someone gives a thumbs-up",
              "{name} gave a thumbs-up.", "Nobody has just given a thumbs-up.",
              "{name} silently mouthed “OK?” to {target}."),
    Happening("animal", 0.005, "someone makes an animal noise",
              "{name} made an animal noise.", "Nobody has just made an animal noise.",
              "{name} asked {target} what a donkey sounds like."),
]}
# fmt: on
