from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode

from ers_site.processes.framing import framed, short_text

QUICK = settings(deadline=None, derandomize=True, database=None)


@QUICK
@given(st.text(max_size=300))
def test_a_frame_is_written_as_another_library_writes_it(text):
    assert framed(text) == Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


@QUICK
@given(st.text(max_size=140) | st.text(st.characters(max_codepoint=127), min_size=120, max_size=130))
def test_only_one_whole_short_frame_of_ascii_is_read_without_daphne(text):
    frame = Frame(Opcode.TEXT, text.encode()).serialize(mask=True)
    assert short_text(frame) == (text if text.isascii() and 0 < len(text) < 126 else None)
    others = (frame[:-1], frame + frame, Frame(Opcode.TEXT, text.encode(), fin=False).serialize(mask=True))
    assert [short_text(other) for other in others] == [None] * 3
