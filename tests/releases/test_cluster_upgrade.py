"""The documented step from the first release: stop its processes, and start today's on the same stores."""

import asyncio
import io
import json
import subprocess
import sys
import zipfile

import pytest

from tests.harness.clients import QUICK, at_table, fetch, opened, sign_up
from tests.harness.programs import find
from tests.harness.sites import ROOT, Site, cluster_site

RELEASE = "66edab7"


def check_out(folder):
    archive = subprocess.run(
        [find("git", package="git"), "archive", "--format=zip", RELEASE],
        cwd=ROOT,
        capture_output=True,
        check=False,
    )
    if archive.returncode:
        pytest.skip(f"This copy has no history back to {RELEASE}.")
    with zipfile.ZipFile(io.BytesIO(archive.stdout)) as files:
        files.extractall(folder)
    return sys.executable, folder / "manage.py"


async def test_a_ranked_game_begun_on_the_old_cluster_is_finished_and_rated_on_the_new(
    tmp_path, redis_url, postgres_url
):
    command, settings = check_out(tmp_path / "release"), QUICK | {"ERS_TURN_MS": 30_000}
    with cluster_site(
        tmp_path / "old", redis_url, postgres_url, command, 1, first_start=True, **settings
    ) as old:
        url, (one, two) = old.urls[0], sign_up(old, 2)
        async with opened(url, "/ws/queue/", one) as first, opened(url, "/ws/queue/", two):
            code = (await first.next("matched"))["table"]
        async with at_table(url, code, one) as left, at_table(url, code, two) as right:
            await asyncio.gather(left.next("go"), right.next("go"))
            await (left if left.board["turn"] == left.seat else right).flip()
            await left.next("card")
            for process in old.processes.values():
                await asyncio.to_thread(process.stop)

        with Site(tmp_path / "new", **old.env | {"ERS_DATA_DIR": tmp_path / "data"}) as new:
            for process in (new.serve("web1"), new.start("worker", "worker"), new.start("beat", "beat")):
                process.wait_for("is running")
            url = new.urls[0]
            async with at_table(url, code, one) as back, at_table(url, code, two) as other:
                assert (back.match, back.board["pile"]) == (left.match, left.board["pile"])
                for player in (back, other):
                    if player.board["turn"] == player.seat and player.board["turn_ends"]:
                        await player.flip()
                await asyncio.gather(back.play(), other.play())
            players = json.loads(fetch(url, f"/api/v1/matches/{left.match}").text)["players"]
    assert [player["rating_after"] > player["rating_before"] for player in players] == [True, False]
