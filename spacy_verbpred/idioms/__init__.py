"""Finding idioms, and telling their literal uses from their figurative ones.

`matcher` finds `patterns` of the `lexicon` among a Doc's `words`; `alignment`, `gaps`, `syntax` and `doubts` vet them.
Each `use` gets a `cohesion` graph and a label from the `model`, and is stored as `idiom` describes.
"""
