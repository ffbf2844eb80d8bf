"""The 27 things a player might do at the table, and how to trick them into it.

The rates are assumptions, not measurements. `Rules(rates=...)` changes them.
"""

from typing import NamedTuple

from puzzlekit.text.language import _


class Happening(NamedTuple):
    name: str
    rate: float  # the chance, in each turn, that one of the bots does it
    text: str  # the words on the card
    act: str  # the words on the button that does it
    done: str  # how a story tells it
    not_done: str  # the reason against a call
    provoked: str  # how a story tells of provoking it
    aimed: bool = False  # is it done *to* another player, like pointing?
    about: str = ""  # `text` with a name in place of YOU
    done_by_you: str = ""  # `done`, where the reader needs other words


# fmt: off
HAPPENINGS = {happening.name: happening for happening in [
    Happening("laugh", 0.030, _("someone laughs"), _("Laugh"),
              _("{name} laughed."), _("Nobody has just laughed."),
              _("{name} told {target} a terrible joke.")),
    Happening("box", 0.008, _("someone touches the game box"), _("Touch the game box"),
              _("{name} touched the game box."), _("Nobody has just touched the game box."),
              _("{name} asked {target} to pass the box.")),
    Happening("name", 0.030, _("someone says YOUR name"), _("Say their name"),
              _("{name} called {target} by name."), _("Nobody has just called {target} by name."),
              _("{name} asked {target}, “Who am I again?”."),
              aimed=True, about=_("someone says {name}'s name")),
    Happening("yawn", 0.010, _("someone yawns"), _("Yawn"),
              _("{name} yawned."), _("Nobody has just yawned."),
              _("{name} told {target} all about a long, cosy nap.")),
    Happening("stand", 0.006, _("someone stands up"), _("Stand up"),
              _("{name} stood up."), _("Nobody has just stood up."),
              _("{name} asked {target} to open the window.")),
    Happening("sorry", 0.012, _("someone says sorry"), _("Say sorry"),
              _("{name} said sorry."), _("Nobody has just said sorry."),
              _("{name} told {target}, “That's my foot!”.")),
    Happening("scratch", 0.015, _("someone scratches their head"), _("Scratch your head"),
              _("{name} scratched their head."), _("Nobody has just scratched their head."),
              _("{name} asked {target} to act out being puzzled."),
              done_by_you=_("You scratched your head.")),
    Happening("whose turn", 0.020, _("someone asks whose turn it is"), _("Ask whose turn it is"),
              _("{name} asked whose turn it was."), _("Nobody has just asked whose turn it is."),
              _("{name} stared at {target} and waited.")),
    Happening("point", 0.025, _("someone points at YOU"), _("Point at them"),
              _("{name} pointed at {target}."), _("Nobody has just pointed at {target}."),
              _("{name} asked {target}, “Where am I sitting?”."),
              aimed=True, about=_("someone points at {name}")),
    Happening("arms", 0.010, _("someone folds their arms"), _("Fold your arms"),
              _("{name} folded their arms."), _("Nobody has just folded their arms."),
              _("{name} asked {target} to act like a cross teacher."),
              done_by_you=_("You folded your arms.")),
    Happening("clock", 0.012, _("someone checks the time"), _("Check the time"),
              _("{name} checked the time."), _("Nobody has just checked the time."),
              _("{name} asked {target} how long it is until break.")),
    Happening("hum", 0.008, _("someone hums or sings"), _("Hum a tune"),
              _("{name} hummed a tune."), _("Nobody has just hummed or sung."),
              _("{name} asked {target} how that song goes.")),
    Happening("drop", 0.006, _("someone drops a card"), _("Drop a card"),
              _("{name} dropped a card."), _("Nobody has just dropped a card."),
              _("{name} dared {target} to fan their cards with one hand.")),
    Happening("thanks", 0.012, _("someone says thank you"), _("Say thank you"),
              _("{name} said thank you."), _("Nobody has just said thank you."),
              _("{name} paid {target} a compliment.")),
    Happening("drum", 0.012, _("someone drums on the table"), _("Drum on the table"),
              _("{name} drummed on the table."), _("Nobody has just drummed on the table."),
              _("{name} asked {target} for a drum roll.")),
    Happening("sigh", 0.015, _("someone sighs"), _("Sigh"),
              _("{name} sighed."), _("Nobody has just sighed."),
              _("{name} reminded {target} about the homework.")),
    Happening("stretch", 0.008, _("someone stretches"), _("Stretch"),
              _("{name} stretched."), _("Nobody has just stretched."),
              _("{name} asked whether {target} could reach the ceiling.")),
    Happening("high five", 0.015, _("someone gives YOU a high five"), _("Give them a high five"),
              _("{name} gave {target} a high five."),
              _("Nobody has just given {target} a high five."),
              _("{name} held up a hand to {target}."),
              aimed=True, about=_("someone gives {name} a high five")),
    Happening("cough", 0.015, _("someone coughs"), _("Cough"),
              _("{name} coughed."), _("Nobody has just coughed."),
              _("{name} told {target}, “You sound a bit croaky”.")),
    Happening("count", 0.010, _("someone counts out loud"), _("Count out loud"),
              _("{name} counted out loud."), _("Nobody has just counted out loud."),
              _("{name} asked {target} how many cards are left.")),
    Happening("tidy", 0.015, _("someone tidies the discard pile"), _("Tidy the discard pile"),
              _("{name} tidied the discard pile."), _("Nobody has just tidied the discard pile."),
              _("{name} nudged the pile crooked in front of {target}.")),
    Happening("chin", 0.015, _("someone rests their chin on a hand"), _("Rest your chin on a hand"),
              _("{name} rested their chin on a hand."),
              _("Nobody has just rested their chin on a hand."),
              _("{name} set {target} a hard riddle."),
              done_by_you=_("You rested your chin on a hand.")),
    Happening("clap", 0.006, _("someone claps"), _("Clap"),
              _("{name} clapped."), _("Nobody has just clapped."),
              _("{name} took a deep bow in front of {target}.")),
    Happening("shrug", 0.012, _("someone shrugs"), _("Shrug"),
              _("{name} shrugged."), _("Nobody has just shrugged."),
              _("{name} asked {target} for the capital of Tuvalu.")),
    Happening("behind", 0.008, _("someone looks behind them"), _("Look behind you"),
              _("{name} looked behind them."), _("Nobody has just looked behind them."),
              _("{name} asked {target}, “Who's that at the door?”."),
              done_by_you=_("You looked behind you.")),
    Happening("thumb", 0.008, _("someone gives a thumbs-up"), _("Give a thumbs-up"),
              _("{name} gave a thumbs-up."), _("Nobody has just given a thumbs-up."),
              _("{name} silently mouthed “OK?” to {target}.")),
    Happening("animal", 0.005, _("someone makes an animal noise"), _("Make an animal noise"),
              _("{name} made an animal noise."), _("Nobody has just made an animal noise."),
              _("{name} asked {target} what a donkey sounds like.")),
]}
# fmt: on
