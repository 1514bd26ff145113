"""English fragments, completed from the turn before.

`utterances` cuts a text up, and `turns` pairs each reply with what it answers. `questions` turns that into a statement
with a gap, `filling` and `parallels` put the reply into it, and `wording` gives the result as a sentence and as a
message. The rules go by word order and use the parse only as a hint, since parsers stumble on questions and on text
without capitals.
"""
