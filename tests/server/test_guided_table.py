"""The guided game at a real host."""

from support.commands import invoke
from support.hosting import clients, in_loop


@in_loop
async def test_a_guided_game_is_for_its_learner_and_ends_in_a_log_that_verifies(host):
    async with clients() as connect:
        lobby = await connect(host.url)
        made = await lobby.do("create", guided=True, name="Ann")
        link = host.url + made["table"]
        ann = await connect(link, client="page", key=made["key"], maker=made["maker"])
        assert (await ann.turn())["guide"]["tip"]["move"] == "role settler"
        assert ann.last["game"]["table"]["countdowns"]["vp"] == {"left": 30, "start": 30}
        watcher = await connect(link, client="page")
        assert (await watcher.until("game"))["guide"] is None
        assert "pr-cli learn" in (await connect(link)).last["closed"]["message"]
        assert await watcher.refusal("story", before=-1) == "malformed"
        assert (await watcher.do("story", before=99))["entries"] == []

        await ann.do("set", pace=0)
        await ann.do("resign")
        result = (await ann.turn())["result"]
    assert not any(message.get("early") for message in ann.heard)  # a bot places for her now
    assert result["farewell"].startswith("That was a short game.")
    assert "the colonists ran out" in result["ending"] or "chips ran out" in result["ending"]
    assert ann.last["game"]["table"]["round"] < 10
    assert invoke("score", host.log(link)).code == 0
