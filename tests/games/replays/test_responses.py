import gzip
import io
import random

import pytest

from games.replays.playback import Gzipped
from games.replays.responses import PIECE, gzipped_json

LONG = random.Random(0).randbytes(3 * PIECE) + bytes(40 * PIECE)


def answer(rf, plain, accepts):
    packed = gzip.compress(plain)
    start = io.BytesIO(b"skipped" + packed[:-2])
    start.read(7)
    return gzipped_json(rf.get("/", headers={"Accept-Encoding": accepts}), Gzipped(start, packed[-2:])), start


@pytest.mark.parametrize("plain", [LONG, bytes(40 * PIECE)], ids=["long", "long only when plain"])
@pytest.mark.parametrize("accepts", ["gzip", ""])
def test_a_long_answer_comes_whole_in_bounded_pieces(rf, plain, accepts):
    response, start = answer(rf, plain, accepts)
    pieces = list(response)
    body = b"".join(pieces)
    assert max(map(len, pieces)) <= PIECE
    assert (gzip.decompress(body) if accepts else body) == plain
    assert (int(response["Content-Length"]), start.closed) == (len(body), True)


@pytest.mark.parametrize(
    ("accepts", "encoding"),
    [("br, GZIP", "gzip"), ("gzip;q=0.5", "gzip"), ("gzip;q=0", None), ("gzip; q=0.0, br", None), ("", None)],
)
def test_gzip_goes_only_to_those_who_accept_it(rf, accepts, encoding):
    assert answer(rf, b"[]", accepts)[0].get("Content-Encoding") == encoding
