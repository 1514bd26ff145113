"""One small network that reads words in their context, for all the components."""

from .model import Encoder
from .reading import Reading

__all__ = ["Encoder", "Reading"]
