"""From Docs to features for classifiers, and to tables."""

from .frames import to_frame
from .vectorizer import VerbPredVectorizer

__all__ = ["VerbPredVectorizer", "to_frame"]
