"""Who acts and who is acted on, across a corpus: each Doc's acts → names merged → counts, intervals and scores."""
