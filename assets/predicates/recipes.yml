# The settings of the two clustering steps. docs/verb_predicate.md describes the views.
default:
  # Algorithm 1: typed verbs into senses.
  by_preposition: false  # whether "run to" has senses apart from those of "run"
  sense_views: {gloss: 1.0, context: 0.3}  # the weights of translation, context and gloss
  sharpness: 6  # the power to which cosines are raised, which keeps small senses from being swallowed
  distinct: 0.6  # senses with a greater cosine than this merge; 1 merges none
  # Algorithm 2: senses into clusters.
  whole_verbs: true  # cluster whole verbs, whose minor senses follow them,
  leave_below: 0.45  # unless their cosine with that cluster is below this
  cluster_views:
    {predicted: 5.0, verbnet: 1.0, wordnet: 1.0, gloss: 1.0, words: 1.5, context: 1.0, profile: 1.0, frames: 0.2}
  method: linkage  # or spectral
  clusters: 1100
  coarse: 150
  synonym: 0.0  # how much a thesaurus link adds to two senses' affinity,
  antonym: 2.0  # or takes from it

paper:
  by_preposition: true
  sense_views: {translation: 1.0}
  sharpness: 1
  distinct: 1.0
  whole_verbs: false
  cluster_views: {translation: 1.0}
  method: spectral
  clusters: 200
  coarse: 50
  synonym: 1.0
  antonym: 2.0
