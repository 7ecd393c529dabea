"""What Unigram's step views share: their run."""

from explorer.core.unigram.trace import UnigramTrace
from explorer.state.session import Session


def run_of(session: Session) -> UnigramTrace:
    return session.run_as(UnigramTrace)
