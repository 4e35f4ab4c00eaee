"""A stand-in for a language model, which has only the tools and their text."""

import re


def question_in(reply):
    found = re.search(r"^Question (\d+)", reply, re.MULTILINE)
    return found and int(found[1])


def legal_in(reply):
    return re.findall(r"^- ([^:\n]+)", reply, re.MULTILINE)


class Model:
    """`bytes` counts the whole JSON of every result."""

    def __init__(self, client):
        self.client = client
        self.bytes = 0
        self.replies, self.moves = [], []

    async def call(self, tool, **arguments):
        self.replies.append(await self._text(tool, arguments, False))
        return self.replies[-1]

    async def refused(self, tool, **arguments):
        return await self._text(tool, arguments, True)

    async def play_on(self, reply, choose):
        """One plain move at a time. It returns the last reply."""
        while "Game over" not in reply:
            if question := question_in(reply):
                self.moves.append(choose(legal_in(reply)))
                reply = await self.call("move", question=question, move=self.moves[-1])
            else:
                reply = await self.call("look")
        return reply

    async def _text(self, tool, arguments, is_error):
        result = await self.client.call_tool(tool, arguments)
        (content,) = result.content
        assert result.is_error == is_error, content.text
        self.bytes += len(result.model_dump_json(by_alias=True, exclude_none=True).encode())
        return content.text
