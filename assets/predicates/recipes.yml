# The settings of the two clustering steps. docs/methods/clusters.md explains the method and the views.
default:
  senses: listed  # WordNet's meanings, grouped; or induced, for Algorithm 1 on every verb
  # Algorithm 1 cuts a verb's typed verbs into senses. With listed senses, it serves only the verbs that WordNet lacks.
  by_preposition: false  # whether "run to" has senses apart from those of "run"
  sense_views: {context: 1.0}  # induced senses may use translation too
  sharpness: 6  # the power to which cosines are raised, which keeps small senses from being swallowed
  distinct: 0.5  # senses with a greater cosine than this merge; 1 merges none
  # Algorithm 2 clusters the senses.
  cluster_views:  # translation is one more
    {frame: 0.4, kind: 0.45, family: 0.15, predicted: 0.2, verbnet: 0.08, wordnet: 0.05, gloss: 0.1, words: 0.08,
     profile: 0.05, context: 0.04}
  method: linkage  # or spectral
  min_seen: 300  # senses seen this often form the clusters, along with the labelled ones; the others join them
  clusters: 660
  coarse: 190
  synonym: 0.0  # how much a link in WordNet adds to two senses' affinity,
  antonym: 1.0  # or takes from it
  opposite: 1.0  # how much opposite polarities take from it

paper:
  senses: induced
  by_preposition: true
  sense_views: {translation: 1.0}
  sharpness: 1
  distinct: 1.0
  cluster_views: {translation: 1.0}
  method: spectral
  min_seen: 1
  clusters: 200
  coarse: 50
  synonym: 1.0
  antonym: 2.0
  opposite: 0.0
