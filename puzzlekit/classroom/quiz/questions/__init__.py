"""The kinds of question for each lesson, by the lesson's number.

A kind is a function that takes dice and makes a question. Its sizes are fixed, so that one throw
is about as hard as another. In a big quiz a kind runs short of new questions and is thrown again
and again, so the kinds keep what they have worked out about each shape.
"""

from puzzlekit.classroom.quiz.questions import chance, searching, shapes
from puzzlekit.classroom.quiz.questions.question import Maker

MAKERS: dict[int, list[Maker]] = {
    1: [shapes.exact_cover, shapes.set_signs],
    2: [shapes.touching_cells, shapes.outer_edges],
    3: [shapes.same_tile, shapes.ways_to_lie],
    4: [shapes.placements, shapes.combinations],
    5: [searching.next_try, searching.coins_tried],
    6: [searching.tightest_square, searching.bad_pockets],
    7: [searching.longer_path, searching.domino_tilings],
    8: [searching.ways_to_share, searching.values_yielded],
    9: [chance.playable_cards, chance.stuck_hand],
    10: [chance.next_player, chance.true_conditions],
    11: [chance.allowed_chances, chance.games_needed],
    12: [chance.shorter_games, chance.lucky_findings],
    # The two projects put the ideas of lessons 5 and 11 to work.
    13: [searching.coins_tried, searching.next_try],
    14: [chance.allowed_chances, chance.games_needed],
}
