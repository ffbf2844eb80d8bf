"""A picture follows its sliders, and the picture of many intervals counts them truly."""

import puzzlekit as pk
from puzzlekit import ding
from puzzlekit.course import sliders
from puzzlekit.pictures.intervals import plot_intervals


def strip(length):
    return pk.plot_cells("square", [(0, col) for col in range(6 // length)])


def test_the_picture_and_its_caption_follow_a_slider_and_an_error_is_shown():
    box = sliders(strip, length=[6, 2, 0])
    before = repr(box), bytes(box.image.value)
    box.controls["length"].value = 2
    assert repr(box) != before[0] and bytes(box.image.value) != before[1]
    assert "3 cells coloured" in box.caption.value
    box.controls["length"].value = 0
    assert "ZeroDivisionError" in box.caption.value


def test_the_intervals_that_miss_are_counted_and_crossed():
    picture = plot_intervals([ding.proportion(wins, 100) for wins in (5, 25, 30, 60)], 0.25)
    assert picture.description.startswith("2 of 4 intervals")
    assert list(picture.axes[0].lines[-1].get_xdata()) == [0, 3]
