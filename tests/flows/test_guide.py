from PIL import Image

from tests.flows.guide import strips


def test_the_playing_guide_shows_what_the_box_shows():
    for path, strip in strips().items():
        with Image.open(path) as saved:
            assert saved.tobytes() == strip.tobytes(), "run `python -m tests.flows.guide`"
