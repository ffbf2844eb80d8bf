"""Whose code is whose, and how a fault in a learner's code is shown."""

import json
import pickle
import random
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell

import puzzlekit as pk
from puzzlekit import ding
from puzzlekit.text import blame
from puzzlekit.tiling.board import Move


def test_only_the_learners_code_is_theirs():
    ours = [pk.solve, json.dumps, random.Random.choice, np.ones, Move.__new__]
    ours += [ding.Rules.__init__, Path.home.__func__, pytest.approx]
    assert [f for f in ours if blame.is_learners(f.__code__)] == []
    beside_the_kit = f"{Path(pk.__file__).parent}-work/bots.py"
    for file in ["<string>", "<ipython-input-3-ab>", "/tmp/ipykernel_7/12.py", beside_the_kit]:
        assert blame.is_learners(compile("1", file, "exec")), file


def test_a_standard_library_in_a_zip_is_not_the_learners(tmp_path):
    library = Path(random.__file__).parent
    with zipfile.ZipFile(tmp_path / "python3.zip", "w") as archive:
        for file in [library / "random.py", *library.glob("re/*.py")]:
            archive.write(file, file.relative_to(library))
    script = (
        f"import sys; sys.path.insert(0, {str(tmp_path / 'python3.zip')!r})\n"
        "import random, re; assert '.zip' in re.__file__\n"
        f"blame = {{'__file__': {blame.__file__!r}, '__name__': '__main__'}}\n"
        "exec(open(blame['__file__'], encoding='utf-8').read(), blame)\n"
        "assert not blame['is_learners'](random.Random.choice.__code__)"
    )
    subprocess.run([sys.executable, "-S", "-c", script], check=True)


def test_a_notebook_shows_the_learners_line_and_a_sentence(capsys):
    def bot(cards):
        return random.choice(cards)

    with pytest.raises(IndexError) as caught:
        bot([])
    error = pickle.loads(pickle.dumps(blame.blame_learner(caught.value, "Your bot failed.")))
    assert type(error) is IndexError and error.__notes__ == ["Your bot failed."]
    InteractiveShell.showtraceback(_Shell(), (IndexError, error, None))
    shown = capsys.readouterr().out
    assert "in bot:\n    return random.choice(cards)\nIndexError" in shown
    assert shown.endswith("Your bot failed.\n") and "random.py" not in shown


class _Shell:
    """Just enough of a shell for IPython's own `showtraceback`."""

    call_pdb = False

    def _get_exc_info(self, given):
        return given

    def _showtraceback(self, kind, error, lines):
        print("\n".join(lines))
