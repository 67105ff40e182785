"""The seats that the computer plays."""

from game.match.match import Match
from game.match.seats import HUMAN, Question
from game.match.thinker import Thinker, Thought
from game.model.inputs import Decision


class Opponents:
    """Thinks ahead while the last events are still on show. A question that the match has left behind is
    dropped, and its answer with it."""

    def __init__(self, match: Match, thinker: Thinker) -> None:
        self._match = match
        self._thinker = thinker
        self._asked: tuple[Question, Thought[Decision]] | None = None

    def think(self) -> None:
        match = self._match
        if match.seat_to_act in (HUMAN, None):
            self._asked = None
        elif self._asked is None or self._asked[0].state is not match.state:
            question = match.question()
            self._asked = question, self._thinker.think(question)

    def act(self) -> bool:
        """Make the computer's decision if it is ready, and say whether it was."""
        self.think()
        if self._asked is None or not self._asked[1].ready:
            return False
        (question, thought), self._asked = self._asked, None
        self._match.accept(question, thought.result())
        return self._match.state is not question.state
