"""Building the general model, the script models and their lexicon."""
