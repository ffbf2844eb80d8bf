"""The 27 things a player might do at the table, and how to trick them into it.

The rates are assumptions, not measurements. `Rules(rates=...)` changes them.
"""

from typing import NamedTuple


class Happening(NamedTuple):
    name: str
    rate: float  # the chance, in each turn, that one of the bots does it
    text: str  # the words on the card
    did: str  # how a story tells it; {} is the player it was aimed at
    bait: str  # how a story tells of provoking it; {} is the player provoked

    @property
    def aimed(self) -> bool:
        """Is it done *to* another player, like pointing?"""
        return "YOU" in self.text


# fmt: off
HAPPENINGS = {row[0]: Happening(*row) for row in [
    ("laugh", 0.030, "someone laughs", "laughed", "told {} a terrible joke"),
    ("box", 0.008, "someone touches the game box", "touched the game box",
     "asked {} to pass the box"),
    ("name", 0.030, "someone says YOUR name", "called {} by name",
     "asked {}, “Who am I again?”"),
    ("yawn", 0.010, "someone yawns", "yawned", "told {} all about a long, cosy nap"),
    ("stand", 0.006, "someone stands up", "stood up", "asked {} to open the window"),
    ("sorry", 0.012, "someone says sorry", "said sorry", "told {}, “That's my foot!”"),
    ("scratch", 0.015, "someone scratches their head", "scratched their head",
     "asked {} to act out being puzzled"),
    ("whose turn", 0.020, "someone asks whose turn it is", "asked whose turn it was",
     "stared at {} and waited"),
    ("point", 0.025, "someone points at YOU", "pointed at {}",
     "asked {}, “Where am I sitting?”"),
    ("arms", 0.010, "someone folds their arms", "folded their arms",
     "asked {} to act like a cross teacher"),
    ("clock", 0.012, "someone checks the time", "checked the time",
     "asked {} how long it is until break"),
    ("hum", 0.008, "someone hums or sings", "hummed a tune", "asked {} how that song goes"),
    ("drop", 0.006, "someone drops a card", "dropped a card",
     "dared {} to fan their cards with one hand"),
    ("thanks", 0.012, "someone says thank you", "said thank you", "paid {} a compliment"),
    ("drum", 0.012, "someone drums on the table", "drummed on the table",
     "asked {} for a drum roll"),
    ("sigh", 0.015, "someone sighs", "sighed", "reminded {} about the homework"),
    ("stretch", 0.008, "someone stretches", "stretched",
     "asked whether {} could reach the ceiling"),
    ("high five", 0.015, "someone gives YOU a high five", "gave {} a high five",
     "held up a hand to {}"),
    ("cough", 0.015, "someone coughs", "coughed", "told {}, “You sound a bit croaky”"),
    ("count", 0.010, "someone counts out loud", "counted out loud",
     "asked {} how many cards are left"),
    ("tidy", 0.015, "someone tidies the discard pile", "tidied the discard pile",
     "nudged the pile crooked in front of {}"),
    ("chin", 0.015, "someone rests their chin on a hand", "rested their chin on a hand",
     "set {} a hard riddle"),
    ("clap", 0.006, "someone claps", "clapped", "took a deep bow in front of {}"),
    ("shrug", 0.012, "someone shrugs", "shrugged", "asked {} for the capital of Tuvalu"),
    ("behind", 0.008, "someone looks behind them", "looked behind them",
     "asked {}, “Who's that at the door?”"),
    ("thumb", 0.008, "someone gives a thumbs-up", "gave a thumbs-up",
     "silently mouthed “OK?” to {}"),
    ("animal", 0.005, "someone makes an animal noise", "made an animal noise",
     "asked {} what a donkey sounds like"),
]}
# fmt: on
