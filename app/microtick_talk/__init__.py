"""The talk: an app like any other, which `microtick talk` builds and serves. Private.

essay/      the prose in Markdown, and what turns it into a page
chapters/   each chapter's experiments, figures, slides and claims
figure/     the drawing of the loop, and the pictures: small programs that are replayed on it
lab/        the chapter in which a reader runs programs, with the recorder
deck/       the decks, their keys, the handout and the speaker's window
measuring/  runs experiments, and words their results
editing/    the code editor, and its drafts
widgets/    charts, buttons and the like
recorded/   the runs that figures show until the reader runs them
"""

from pathlib import Path

FOLDER = Path(__file__).parent
